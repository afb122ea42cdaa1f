package dev.relation.bench.side;

import dev.relation.bench.baseline.Shards;
import dev.relation.bench.graph.Direction;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.Lists;
import dev.relation.bench.graph.Lists.Entry;
import dev.relation.stack.host.StackException;
import dev.relation.stack.plan.Endpoint;
import dev.relation.stack.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ScriptUtils;

/** Fills one of the baseline's shards with {@code LOAD DATA}, in key order, which leaves its tables compact. */
final class BaselineLoader {
    private final Lists lists;
    private final Connection shard;
    private final long[] ids;
    private final Path scratch;

    private BaselineLoader(Lists lists, Connection shard, long[] ids, Path scratch) {
        this.lists = lists;
        this.shard = shard;
        this.ids = ids;
        this.scratch = scratch;
    }

    static void load(Lists lists, Plan plan, Path scratch) throws IOException {
        for (int shard : IntStream.range(0, plan.shards()).toArray()) {
            long[] ids = IntStream.range(0, lists.graph().users())
                    .mapToLong(lists.graph()::id)
                    .filter(id -> Shards.number(id, plan.shards()) == shard)
                    .sorted()
                    .toArray();
            Endpoint root = plan.mysqlRoot(shard);
            String url = root.url() + "&allowLoadLocalInfile=true&socketTimeout=3600000";
            try (var connection = DriverManager.getConnection(url, root.username(), root.password())) {
                new BaselineLoader(lists, connection, ids, scratch).load();
            } catch (SQLException e) {
                throw new StackException("could not load the baseline: " + e.getMessage(), e);
            }
        }
        Files.delete(scratch);
    }

    private void load() throws IOException, SQLException {
        Graph graph = lists.graph();
        execute("SET GLOBAL local_infile = ON, SESSION sql_log_bin = OFF");
        ScriptUtils.executeSqlScript(shard, new ClassPathResource("schema.sql", Shards.class));
        loadTable(
                "account",
                id -> Stream.of(id + "\t" + lists.size(graph.user(id), Direction.FOLLOWING) + "\t"
                        + lists.size(graph.user(id), Direction.FOLLOWERS) + "\t0\n"));
        for (Direction direction : Direction.values()) {
            loadTable(
                    direction.label(),
                    id -> lists.entries(graph.user(id), direction)
                            .sorted(Comparator.comparingLong(Entry::id))
                            .map(entry -> id + "\t" + entry.id() + "\t" + entry.since() + "\n"));
        }
    }

    private void loadTable(String table, LongFunction<Stream<String>> rowsOfUser) throws IOException, SQLException {
        long written = 0;
        try (var file = Files.newBufferedWriter(scratch)) {
            for (long id : ids) {
                for (String row : rowsOfUser.apply(id).toList()) {
                    file.write(row);
                    written++;
                }
            }
        }
        String path = scratch.toString().replace("\\", "\\\\").replace("'", "\\'");
        long loaded = execute("LOAD DATA LOCAL INFILE '" + path + "' INTO TABLE " + table);
        if (loaded != written) {
            throw new SQLException(table + " took " + loaded + " rows of " + written);
        }
        execute("ANALYZE TABLE " + table);
    }

    private long execute(String sql) throws SQLException {
        try (var statement = shard.createStatement()) {
            statement.execute(sql);
            return statement.getLargeUpdateCount();
        }
    }
}
