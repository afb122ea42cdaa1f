package dev.relation.neo4j;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.paging.ListKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.neo4j.driver.Record;

/** The constraints and indexes that the queries rely on. */
final class Schema {
    /** By name, which a constraint shares with its index. */
    private static final Map<String, String> DEFINITIONS = definitions();

    private final Database database;

    Schema(Database database) {
        this.database = database;
    }

    /**
     * Creates whatever is missing, and says whether anything was. It refuses if an index takes more than a few seconds
     * to fill; the server goes on filling it.
     */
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
        DEFINITIONS.forEach((name, definition) -> {
            if (!online.contains(name)) {
                run(definition.formatted(name + " IF NOT EXISTS"));
            }
        });
        DEFINITIONS.keySet().forEach(name -> run("CALL db.awaitIndex($name, 4)", Map.of("name", name)));
    }

    private Set<String> online() {
        return run("SHOW INDEXES YIELD name, state WHERE state = 'ONLINE'").stream()
                .map(row -> row.get("name").asString())
                .collect(Collectors.toSet());
    }

    @CanIgnoreReturnValue
    private List<Record> run(String cypher) {
        return run(cypher, Map.of());
    }

    @CanIgnoreReturnValue
    private List<Record> run(String cypher, Map<String, Object> parameters) {
        return database.call(Database.DEADLINE, () -> database.run(cypher, parameters));
    }

    private static Map<String, String> definitions() {
        Map<String, String> byName = new LinkedHashMap<>();
        byName.put("user_id", "CREATE CONSTRAINT %s FOR (u:User) REQUIRE u.user_id IS UNIQUE");
        byName.put("position_source", "CREATE CONSTRAINT %s FOR (p:Position) REQUIRE p.source IS UNIQUE");
        byName.put("write_lock_id", "CREATE CONSTRAINT %s FOR (l:WriteLock) REQUIRE l.id IS UNIQUE");
        byName.put("follow_pair", "CREATE INDEX %s FOR ()-[r:Follow]-() ON (r.from_id, r.to_id)");
        for (ListKind kind : ListKind.values()) {
            byName.put(
                    kind.name().toLowerCase(Locale.ROOT) + "_list",
                    new ListIndex(kind)
                            .fill("CREATE INDEX %s FOR ()-[r:{type}]-() ON (r.{owner}, r.{time}, r.{member})"));
        }
        return byName;
    }
}
