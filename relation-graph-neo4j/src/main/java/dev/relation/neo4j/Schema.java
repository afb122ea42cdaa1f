package dev.relation.neo4j;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.paging.ListKind;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The constraints and indexes that the queries rely on. */
final class Schema {
    /** By name, which a constraint shares with its index. */
    private static final Map<String, String> DEFINITIONS = definitions();

    /** A constraint that is given up on is filled from the start again, so a large graph would never get it. */
    private static final Duration FILL_DEADLINE = Duration.ofDays(1);

    private final Database database;

    Schema(Database database) {
        this.database = database;
    }

    /** Creates whatever is missing, waits until it is filled, and says whether anything was. */
    @CanIgnoreReturnValue
    boolean ensure() {
        if (online().containsAll(DEFINITIONS.keySet())) {
            return false;
        }
        create();
        return true;
    }

    /** One at a time, because Neo4j may fail the second of two who create the same constraint. */
    private synchronized void create() {
        Set<String> online = online();
        Map<Boolean, List<String>> missing = DEFINITIONS.entrySet().stream()
                .filter(each -> !online.contains(each.getKey()))
                .map(each -> each.getValue().formatted(each.getKey() + " IF NOT EXISTS"))
                .collect(Collectors.partitioningBy(definition -> definition.startsWith("CREATE INDEX")));
        // Indexes that are created together are filled by one scan.
        database.write(
                FILL_DEADLINE,
                () -> missing.getOrDefault(true, List.of()).forEach(index -> database.run(index, Map.of())));
        missing.getOrDefault(false, List.of()).forEach(constraint -> fill(constraint, Map.of()));
        DEFINITIONS
                .keySet()
                .forEach(name -> fill(
                        "CALL db.awaitIndex($name, $seconds)",
                        Map.of("name", name, "seconds", FILL_DEADLINE.toSeconds())));
    }

    private Set<String> online() {
        return database
                .call(
                        Database.DEADLINE,
                        () -> database.run("SHOW INDEXES YIELD name, state WHERE state = 'ONLINE'", Map.of()))
                .stream()
                .map(row -> row.get("name").asString())
                .collect(Collectors.toSet());
    }

    private void fill(String cypher, Map<String, Object> parameters) {
        database.call(FILL_DEADLINE, () -> database.run(cypher, parameters));
    }

    private static Map<String, String> definitions() {
        Map<String, String> byName = new LinkedHashMap<>();
        byName.put("user_id", "CREATE CONSTRAINT %s FOR (u:User) REQUIRE u.user_id IS UNIQUE");
        byName.put("position_source", "CREATE CONSTRAINT %s FOR (p:Position) REQUIRE p.source IS UNIQUE");
        byName.put("write_lock_id", "CREATE CONSTRAINT %s FOR (l:WriteLock) REQUIRE l.id IS UNIQUE");
        byName.put("follow_pair", "CREATE INDEX %s FOR ()-[r:Follow]-() ON (r.from_id, r.to_id)");
        for (ListKind kind : ListIndex.KINDS) {
            byName.put(
                    kind.name().toLowerCase(Locale.ROOT) + "_list",
                    new ListIndex(kind)
                            .fill("CREATE INDEX %s FOR ()-[r:{type}]-() ON (r.{owner}, r.{time}, r.{member})"));
        }
        return byName;
    }
}
