package dev.relation.stack;

import static dev.relation.stack.Calls.redis;
import static dev.relation.stack.Calls.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.stack.member.Member;
import dev.relation.stack.member.Member.State;
import dev.relation.stack.plan.Endpoint;
import dev.relation.stack.plan.RedisShape;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starting MySQL is the slow part, so each stack shows several shapes. */
class ShapesTest {
    private static final StackOptions SMALL =
            StackOptions.defaults().withFreePorts().withShards(1).withoutGraph();

    @TempDir
    Path home;

    @AfterEach
    void purge() {
        Stack.open(home, SMALL).ifPresent(Stack::purge);
    }

    @Test
    void replicasTakeOverFromTheirPrimaries() throws Exception {
        Stack stack = Stack.up(home, SMALL.withReplica().withRedis(RedisShape.SENTINEL));

        stack.member("redis").kill();
        promotionKeepsWhatWasAcknowledged(stack);
        promotionAfterADetachLosesWhatCameSince(stack);

        await().atMost(Duration.ofSeconds(30))
                .until(() -> stack.redisPrimary().name().equals("redis-1"));
        stack.member("redis").start();
        assertThat(redis(stack.plan().redisNodes().get(1), "INCR n")).isEqualTo(":1");
        assertThat(redis(stack.plan().redis(), "INCR n")).startsWith("-READONLY");
    }

    @Test
    void aStackGrowsWhileItRunsAndKeepsItsShape(@TempDir Path build) throws Exception {
        StackOptions plain = StackOptions.defaults().withServer(EchoServer.jarIn(build));
        Stack stack = Stack.up(home, SMALL.withRedis(RedisShape.CLUSTER));
        aClusterLosesOnlyTheKeysOfOneNode(stack);

        String added = stack.addShard();
        Stack grown = Stack.up(home, plain.withInstances(2));

        assertThat(grown.members())
                .allMatch(member -> member.state() == State.RUNNING)
                .extracting(Member::name)
                .containsExactly("mysql-0", "mysql-1", "redis", "redis-1", "redis-2", "server", "server-1");
        assertThat(grown.plan().mysql(1).url()).isEqualTo(added);
        assertThat(sql(grown.plan().mysql(1), "SELECT @@gtid_mode")).isEqualTo("ON");
        assertThat(grown.member("server-1").log())
                .content()
                .contains("--server.port=" + grown.urls().get(1).getPort(), "--relation.graph.enabled=false")
                .contains("--spring.data.redis.cluster.nodes="
                        + grown.plan().redis().address() + ",")
                .doesNotContain(added);
        assertThatThrownBy(() -> Stack.up(home, plain.withInstances(1))).hasMessageContaining("with 2 instances");
    }

    private static void promotionKeepsWhatWasAcknowledged(Stack stack) throws SQLException {
        Endpoint shard = stack.plan().mysql(0);
        Endpoint replica = stack.plan().replicaRoot();
        String uuid = sql(replica, "SELECT @@server_uuid");
        sql(shard, "CREATE TABLE kept (n INT PRIMARY KEY)");
        sql(replica, "STOP REPLICA SQL_THREAD");
        sql(shard, "INSERT INTO kept VALUES (1)");
        stack.member("mysql-0-replica").kill();

        stack.promote("mysql-0");

        sql(shard, "INSERT INTO kept VALUES (2)");
        assertThat(sql(shard, "SELECT SUM(n) FROM kept")).isEqualTo("3");
        assertThat(sql(shard, "SELECT @@server_uuid")).isEqualTo(uuid);
    }

    private static void promotionAfterADetachLosesWhatCameSince(Stack stack) throws SQLException {
        Endpoint shard = stack.plan().mysql(0);
        stack.detachReplica("mysql-0");
        sql(shard, "INSERT INTO kept VALUES (4)");

        stack.promote("mysql-0");

        assertThat(sql(shard, "SELECT SUM(n) FROM kept")).isEqualTo("3");
    }

    /** The keys b and a belong to the first node and the last. */
    private static void aClusterLosesOnlyTheKeysOfOneNode(Stack stack) throws IOException {
        List<Endpoint> nodes = stack.plan().redisNodes();
        assertThat(redis(nodes.getFirst(), "INCR a"))
                .startsWith("-MOVED")
                .endsWith(nodes.getLast().address());
        redis(nodes.getFirst(), "INCR b");
        redis(nodes.getLast(), "INCR a");

        stack.member("redis-2").wipe();

        assertThat(redis(nodes.getFirst(), "INCR b")).isEqualTo(":2");
        assertThat(redis(nodes.getLast(), "INCR a")).isEqualTo(":1");
    }
}
