package dev.relation.mysql.setup;

import com.mysql.cj.exceptions.MysqlErrorNumbers;
import dev.relation.mysql.mapper.ShardMapper;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.ServerError;
import dev.relation.mysql.shard.Shard;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.ibatis.exceptions.PersistenceException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a server must be set to, and grant, for the lanes to follow it. */
final class Prerequisites {
    private static final Logger log = LoggerFactory.getLogger(Prerequisites.class);
    private static final Map<String, String> NEEDED = Map.of(
            "log_bin", "ON",
            "gtid_mode", "ON",
            "enforce_gtid_consistency", "ON",
            "binlog_format", "ROW",
            "binlog_row_image", "FULL",
            "binlog_order_commits", "ON",
            "read_only", "OFF");
    private static final List<String> DURABILITY = List.of("sync_binlog", "innodb_flush_log_at_trx_commit");

    private Prerequisites() {}

    static void check(Shard shard, ShardMapper sql) {
        Map<String, String> variables = new HashMap<>();
        shard.unguarded(Pool.BACKGROUND, sql::variables).forEach(each -> variables.put(each.name(), each.value()));
        List<String> wrong = NEEDED.keySet().stream()
                .filter(name ->
                        variables.containsKey(name) && !variables.get(name).equals(NEEDED.get(name)))
                .sorted()
                .toList();
        if (!wrong.isEmpty()) {
            throw new SetupException(
                    "%s (%s) has %s.".formatted(shard, shard.login(), settings(wrong, variables)),
                    "Set " + settings(wrong, NEEDED) + " on that server.");
        }
        checkGrants(shard, sql);
        for (String name : DURABILITY) {
            if (!"1".equals(variables.get(name))) {
                log.warn("{} can lose acknowledged writes in a power failure: set {}=1", shard, name);
            }
        }
    }

    private static String settings(List<String> names, Map<String, String> values) {
        return names.stream().map(name -> name + "=" + values.get(name)).collect(Collectors.joining(", "));
    }

    /** Tries each, which also sees through roles and patterns. Some show only once there are tables. */
    static void checkGrants(Shard shard, ShardMapper sql) {
        require(shard, "*", Map.of("REPLICATION CLIENT", sql::binaryLogs, "REPLICATION SLAVE", sql::replicas));
        require(
                shard,
                shard.login().database(),
                Map.of(
                        "SELECT", () -> sql.explain("SELECT id FROM totals"),
                        "INSERT", () -> sql.explain("INSERT INTO totals VALUES (2, 0, 0)"),
                        "UPDATE", () -> sql.explain("UPDATE totals SET users = 0"),
                        "DELETE", () -> sql.explain("DELETE FROM totals")));
    }

    private static void require(Shard shard, String database, Map<String, Supplier<List<String>>> trials) {
        String missing = trials.entrySet().stream()
                .filter(trial -> isDenied(shard, trial.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .collect(Collectors.joining(", "));
        if (!missing.isEmpty()) {
            throw new SetupException(
                    "%s (%s) does not grant %s.".formatted(shard, shard.login(), missing),
                    "Run there: GRANT %s ON %s.* TO %s"
                            .formatted(missing, database, shard.login().username()));
        }
    }

    private static boolean isDenied(Shard shard, Supplier<List<String>> trial) {
        try {
            shard.unguarded(Pool.BACKGROUND, trial);
            return false;
        } catch (PersistenceException e) {
            boolean isDenied = ServerError.is(
                    e,
                    MysqlErrorNumbers.ER_SPECIFIC_ACCESS_DENIED_ERROR,
                    MysqlErrorNumbers.ER_TABLEACCESS_DENIED_ERROR);
            if (isDenied || ServerError.is(e, MysqlErrorNumbers.ER_NO_SUCH_TABLE)) {
                return isDenied;
            }
            throw e;
        }
    }
}
