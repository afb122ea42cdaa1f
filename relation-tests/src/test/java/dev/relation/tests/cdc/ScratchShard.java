package dev.relation.tests.cdc;

import dev.relation.core.consistency.GtidSet;
import dev.relation.core.lane.Origin;
import dev.relation.mysql.MySqlCluster;
import dev.relation.stack.member.Member;
import dev.relation.tests.SharedStack;
import dev.relation.tests.mysql.ScratchCluster;
import dev.relation.tests.mysql.Sql;
import java.util.Map;

/** A cluster of one test's own, whose only shard is on the second of the shared servers. */
final class ScratchShard implements AutoCloseable {
    private final ScratchCluster cluster = new ScratchCluster();
    private final Sql sql = cluster.sql(1);

    /** The shard as the first instance of the service sees it. */
    final Origin origin = newInstance();

    Origin newInstance() {
        return cluster.start(Map.of("urls", sql.url()))
                .getBean(MySqlCluster.class)
                .origins()
                .getFirst();
    }

    Member server() {
        return SharedStack.get().member("mysql-1");
    }

    void run(String statements) {
        sql.run(statements);
    }

    /** The first value that the query gives. */
    String ask(String query) {
        return sql.run(query).getFirst();
    }

    /** One transaction in which {@code from} follows each of a run of users, whose ids are the versions too. */
    void follow(long from, long firstTo, int count) {
        run(following(from, firstTo, count));
    }

    static String following(long from, long firstTo, int count) {
        return """
                SET cte_max_recursion_depth = 100000;
                INSERT INTO following (from_id, to_id, version, state, since, blocking, blocking_since, muting,
                    muting_since, block_version, blocked_by, blocked_by_version, changed_at)
                WITH RECURSIVE run (n) AS (SELECT %2$d UNION ALL SELECT n + 1 FROM run WHERE n < %3$d)
                SELECT %1$d, n, n, 2, 1000 + n, 0, 0, 0, 0, 0, 0, 0, 0 FROM run;
                """.formatted(from, firstTo, firstTo + count - 1);
    }

    GtidSet executed() {
        return GtidSet.parse(ask("SELECT @@gtid_executed"));
    }

    @Override
    public void close() {
        cluster.close();
    }
}
