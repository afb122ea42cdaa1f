package dev.relation.tests.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Stopwatch;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.shard.move.MoveStore;
import dev.relation.core.write.Truth;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each mistake stops the start with a message that says what is wrong and how to fix it. */
class StartUpTest {
    @AutoClose
    private final ScratchCluster cluster = new ScratchCluster();

    private final String url0 = cluster.sql(0).url();
    private final String url1 = cluster.sql(1).url();

    @ParameterizedTest
    @CsvSource({"gtid_mode, ON_PERMISSIVE, ON", "binlog_format, MIXED, ROW", "binlog_row_image, MINIMAL, FULL"})
    void aServerThatTheLanesCannotFollowIsRefused(String variable, String wrong, String right) {
        cluster.sql(1).run("SET GLOBAL %s = '%s'".formatted(variable, wrong));
        try {
            assertStops(Map.of(), "mysql-1", "has " + variable + "=" + wrong, "Set " + variable + "=" + right);
        } finally {
            cluster.sql(1).run("SET GLOBAL %s = '%s'".formatted(variable, right));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"REPLICATION CLIENT", "REPLICATION SLAVE"})
    void aMissingReplicationGrantIsNamed(String privilege) {
        cluster.sql(1).run("REVOKE %s ON *.* FROM %s".formatted(privilege, cluster.name));

        assertStops(Map.of(), "mysql-1", "does not grant " + privilege, "ON *.* TO " + cluster.name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT", "INSERT", "UPDATE", "DELETE"})
    void aMissingGrantOnTheRowsIsNamed(String privilege) {
        cluster.sql(1).run("REVOKE %1$s ON %2$s.* FROM %2$s".formatted(privilege, cluster.name));

        assertStops(
                Map.of("urls", url1), "does not grant " + privilege + ".", "ON %1$s.* TO %1$s".formatted(cluster.name));
    }

    @Test
    void aMissingGrantForTheMigrationIsNamed() {
        // Flyway would try for ten seconds to make its own table.
        cluster.sql(1)
                .run("REVOKE CREATE ON %1$s.* FROM %1$s; GRANT CREATE ON flyway_schema_history TO %1$s"
                        .formatted(cluster.name));

        assertStops(Map.of("urls", url1), "CREATE command denied", "deploy/mysql/grants.sql");
    }

    @Test
    void onceTheTablesAreMadeNoGrantThatChangesThemIsNeeded() {
        cluster.start(Map.of("urls", url1)).close();
        cluster.sql(1)
                .run("REVOKE CREATE, ALTER, INDEX, DROP, LOCK TABLES ON %1$s.* FROM %1$s".formatted(cluster.name));

        assertThat(cluster.start(Map.of("urls", url1))
                        .getBean(Truth.class)
                        .setPrivate(1, true)
                        .points())
                .hasSize(1);
    }

    @Test
    void aShardThatWasRestoredToBeforeAMoveIsRefused() {
        var running = cluster.start();
        Layout moved = running.getBean(SlotMap.class)
                .layout()
                .with("mysql-2:3306/relation")
                .handedOver();
        // Only the source of that hand-over has other slots after it.
        Layout twoShards = Layout.parse(moved.encode().replace(",2", ",1").replace("\nmysql-2:3306/relation", ""));
        cluster.sql(1)
                .run("UPDATE shard_identity SET version = %d, layout = '%s'"
                        .formatted(twoShards.version(), twoShards.encode()));

        assertStops(Map.of(), "mysql-0", "restored to a time before slots moved");
        assertThatThrownBy(() -> running.getBean(MoveStore.class).publish(List.of(1, 0)))
                .hasMessageContaining("mysql-0 was restored to a time before slots moved");
    }

    @Test
    void aWrongPasswordIsNotWaitedOutOrPrinted() {
        Stopwatch time = Stopwatch.createStarted();

        assertStops(Map.of("password", "not-the-password"), "Cannot log in", "Access denied", "username and password")
                .hasMessageNotContaining("not-the-password");
        assertThat(time.elapsed()).isLessThan(Duration.ofSeconds(30));
    }

    @Test
    void missingAndMalformedUrlsAreExplained() {
        assertStops(Map.of("urls", ""), "Set relation.mysql.urls");
        assertStops(Map.of("urls", url0 + ",localhost"), "mysql-1", "jdbc:mysql://host:port/database");
    }

    @Test
    void aConfiguredUrlMayHaveAnyFormThatTheDriverTakesButAnAdminsMayNot() {
        String twoHosts = url0.replaceFirst("//([^/]+)/", "//$1,$1/");
        String keyed = url1.replaceFirst("//([^:]+):(\\d+)/", "//address=(host=$1)(port=$2)/");

        var beans = cluster.start(Map.of("urls[0]", twoHosts, "urls[1]", keyed));

        MoveStore moves = beans.getBean(MoveStore.class);
        assertThat(beans.getBean(SlotMap.class).layout().addresses())
                .containsExactly(moves.address(url0), moves.address(url1));
        assertThat(List.of(twoHosts, keyed))
                .allSatisfy(url -> assertThatThrownBy(() -> moves.address(url))
                        .hasMessageContaining("jdbc:mysql://host:port/database"));
    }

    @Test
    void shardsThatAreSwappedRepeatedOrTooManyAreRefusedAndLeftAsTheyWere() {
        cluster.start().close();

        assertStops(
                Map.of("urls", url1 + "," + url0),
                "given as mysql-0",
                "holds shard 1",
                "in the order of their numbers");
        assertStops(
                Map.of("urls", url0 + "," + url0), "given as mysql-1", "holds shard 0", "List the shards once each");
        assertStops(Map.of("urls", url0 + "," + url1 + "," + url1), "on 2 shards", "names 3", "relation shards add");
        assertThat(cluster.start(Map.of("urls", url0)).getBean(SlotMap.class).shards())
                .containsExactly(0, 1);
    }

    @Test
    void aShardThatIsEmptyOrOfAnotherClusterIsRefused() {
        cluster.start().close();

        cluster.sql(1).run("UPDATE shard_identity SET cluster = 'another'");
        assertStops(Map.of(), "mysql-1", "belongs to another cluster");

        cluster.sql(1).run("DROP DATABASE %1$s; CREATE DATABASE %1$s".formatted(cluster.name));
        assertStops(Map.of(), "mysql-1", "is empty", "restore the shard from a backup");
    }

    private AbstractThrowableAssert<?, ?> assertStops(Map<String, String> settings, String... message) {
        return assertThatThrownBy(() -> cluster.start(settings)).rootCause().hasMessageContainingAll(message);
    }
}
