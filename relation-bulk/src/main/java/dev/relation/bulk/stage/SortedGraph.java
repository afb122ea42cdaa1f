package dev.relation.bulk.stage;

import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The staged follows that the input's own blocks and erasures leave, and its private accounts: sorted for MySQL's keys,
 * counted, and numbered for Neo4j.
 */
public final class SortedGraph {
    /** The rows that a service takes, each under its name there. */
    public enum Part {
        FOLLOWING("SELECT from_id, to_id, since FROM follow ORDER BY 1, 2"),
        FOLLOWERS("SELECT to_id, from_id, since FROM follow ORDER BY 1, 2"),
        USERS("SELECT user_id, following, followers, private FROM person ORDER BY 1");

        private final String query;

        Part(String query) {
            this.query = query;
        }
    }

    /** Takes rows as big-endian numbers of eight bytes. */
    public interface Sink {
        void accept(byte[] bytes, int rows);
    }

    private static final int ROWS_PER_CHUNK = 200_000;

    private final Staging staging;
    private final long follows;
    private final long users;
    private final long privateUsers;

    public SortedGraph(Staging staging) {
        this.staging = staging;
        // As tables of their own, whose size DuckDB knows. It would otherwise hash the follows, and run out of memory.
        staging.execute(
                "CREATE TABLE erased AS SELECT from_id AS user_id FROM fact WHERE kind = " + Kind.ERASED.code());
        staging.execute("""
                CREATE TABLE blocked AS SELECT unnest([from_id, to_id]) AS from_id, unnest([to_id, from_id]) AS to_id
                FROM fact WHERE kind = %d
                """.formatted(Kind.BLOCK.code()));
        staging.execute("""
                CREATE VIEW follow AS SELECT from_id, to_id, coalesce(since, %d) AS since FROM fact
                ANTI JOIN blocked USING (from_id, to_id)
                ANTI JOIN erased a ON a.user_id = from_id ANTI JOIN erased b ON b.user_id = to_id
                WHERE kind = %d
                """.formatted(System.currentTimeMillis(), Kind.FOLLOW.code()));
        staging.execute("""
                CREATE TABLE person AS
                SELECT user_id, count(*) FILTER (role = 0) AS following, count(*) FILTER (role = 1) AS followers,
                    count(*) FILTER (role = 2) AS private
                FROM (SELECT from_id AS user_id, 0 AS role FROM follow UNION ALL SELECT to_id, 1 FROM follow
                    UNION ALL SELECT from_id, 2 FROM fact ANTI JOIN erased e ON e.user_id = from_id WHERE kind = %d)
                GROUP BY user_id
                """.formatted(Kind.PRIVATE.code()));
        follows = staging.count("follow");
        users = staging.count("person");
        privateUsers = staging.count("(FROM person WHERE private = 1)");
    }

    public long follows() {
        return follows;
    }

    public long privateUsers() {
        return privateUsers;
    }

    /** The rows of all parts. */
    public long rows() {
        return 2 * follows + users;
    }

    public void read(Part part, Sink sink) {
        try (Statement statement = staging.connection().createStatement();
                ResultSet rows = statement.executeQuery(part.query)) {
            int width = rows.getMetaData().getColumnCount();
            var chunk = ByteBuffer.allocate(ROWS_PER_CHUNK * width * Long.BYTES);
            for (boolean more = rows.next(); more; ) {
                for (int column = 1; column <= width; column++) {
                    chunk.putLong(rows.getLong(column));
                }
                more = rows.next();
                if (!more || !chunk.hasRemaining()) {
                    sink.accept(Arrays.copyOf(chunk.array(), chunk.position()), chunk.position() / width / Long.BYTES);
                    chunk.clear();
                }
            }
        } catch (SQLException e) {
            throw Staging.failure(e);
        }
    }

    /**
     * Writes the input of Neo4j's offline importer, and gives the arguments that name it. The nodes are numbered here,
     * which spares the importer its own table of ids.
     *
     * @param positions by shard, where each lane is to go on from
     */
    public List<String> writeForNeo4j(List<String> positions) {
        staging.execute("""
                CREATE TABLE node AS SELECT row_number() OVER (ORDER BY user_id) - 1 AS id, user_id
                FROM person WHERE following + followers > 0
                """);
        String loaded = IntStream.range(0, positions.size())
                .mapToObj(shard -> "(%d, %s)".formatted(shard, DuckDb.literal(positions.get(shard))))
                .collect(Collectors.joining(", "));
        List<String> arguments = List.of(
                "--id-type=actual",
                "--nodes=User="
                        + write("users", "SELECT id AS \":ID\", user_id AS \"user_id:long\" FROM node ORDER BY id"),
                "--nodes=Loaded=" + write("positions", """
                        SELECT (SELECT count(*) FROM node) + shard AS ":ID", shard AS "source:long", place AS "at"
                        FROM (VALUES %s) AS positions (shard, place) ORDER BY shard""".formatted(loaded)),
                "--relationships=Follow=" + write("follows", """
                        SELECT a.id AS ":START_ID", b.id AS ":END_ID", from_id AS "from_id:long", to_id AS "to_id:long",
                            since AS "follow_time:long"
                        FROM follow JOIN node a ON a.user_id = from_id JOIN node b ON b.user_id = to_id
                        ORDER BY from_id, to_id"""));
        // The importer needs the memory next.
        staging.execute("SET allocator_flush_threshold = '1MB'; SET memory_limit = '50MB'");
        return arguments;
    }

    /** Gives the file's name in the staging's folder. */
    private String write(String name, String query) {
        String file = name + ".csv";
        staging.execute("COPY (%s) TO %s (HEADER)"
                .formatted(query, DuckDb.literal(staging.folder().resolve(file).toString())));
        return "./" + file;
    }
}
