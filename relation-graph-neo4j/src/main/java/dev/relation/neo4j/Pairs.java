package dev.relation.neo4j;

import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** What the graph holds between given users. It goes by the nodes, so it also sees what the indexes miss. */
final class Pairs {
    /** Binds {@code a} and {@code b} to the users of each of {@code $pairs}. */
    static final String USERS = """
            UNWIND $pairs AS pair
            MATCH (a:User {user_id: pair[0]}) USING INDEX SEEK a:User(user_id)
            MATCH (b:User {user_id: pair[1]}) USING INDEX SEEK b:User(user_id)
            """;

    /**
     * Also binds {@code r} to each relationship from {@code a} to {@code b}. The subquery starts with both nodes known,
     * so Neo4j walks the shorter of their two lists, and the follow limit bounds that.
     */
    static final String BETWEEN = USERS + "CALL (a, b) { MATCH (a)-[r:" + Tie.ANY + "]->(b) RETURN r }\n";

    private static final String FIND = BETWEEN + """
            RETURN pair[0] AS from, pair[1] AS to, type(r) AS type,
              CASE WHEN r.from_id = pair[0] AND r.to_id = pair[1] THEN r[toLower(type(r)) + '_time'] END AS since
            """;

    private static final String SCAN = """
            MATCH (a:User) USING INDEX SEEK a:User(user_id) WHERE a.user_id >= $from
            WITH a, a.user_id AS from ORDER BY from
            CALL (a, from) {
              MATCH (a)-[:%s]->(b)
              WITH DISTINCT b.user_id AS to WHERE to <> from AND (from > $from OR to > $to)
              RETURN to ORDER BY to LIMIT $limit
            }
            RETURN from, to LIMIT $limit
            """.formatted(Tie.ANY);

    private final Database database;

    Pairs(Database database) {
        this.database = database;
    }

    /** The relationships of those pairs that have any. */
    Map<Pair, Ties> find(Collection<Pair> pairs) {
        List<long[]> ids = pairs.stream()
                .distinct()
                .map(pair -> new long[] {pair.from(), pair.to()})
                .toList();
        Map<Pair, Ties> found = new HashMap<>();
        for (Record row : database.run(FIND, Map.of("pairs", ids))) {
            found.computeIfAbsent(pairOf(row), _ -> new Ties())
                    .add(
                            Tie.ofType(row.get("type").asString()),
                            row.get("since").asObject() instanceof Long since ? since : Ties.DAMAGED);
        }
        return found;
    }

    List<Relationship> relationships(long user, List<Long> others) {
        Map<Pair, Ties> found = find(others.stream()
                .filter(other -> other != user)
                .flatMap(other -> Stream.of(new Pair(user, other), new Pair(other, user)))
                .toList());
        return others.stream()
                .map(other -> Relationship.of(other, link(found, user, other), link(found, other, user)))
                .toList();
    }

    /** In the order of {@code from}, then {@code to}. */
    List<Pair> scan(@Nullable Pair after, int limit) {
        long from = after == null ? -1 : after.from();
        long to = after == null ? -1 : after.to();
        return database.run(SCAN, Map.of("from", from, "to", to, "limit", limit)).stream()
                .map(Pairs::pairOf)
                .toList();
    }

    private static Link link(Map<Pair, Ties> found, long from, long to) {
        Ties ties = from == to ? null : found.get(new Pair(from, to));
        return ties == null ? Link.NONE : ties.toLink();
    }

    private static Pair pairOf(Record row) {
        return new Pair(row.get("from").asLong(), row.get("to").asLong());
    }
}
