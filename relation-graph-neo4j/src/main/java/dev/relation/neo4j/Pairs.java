package dev.relation.neo4j;

import static java.util.stream.Collectors.joining;

import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/** What the graph holds between given users. It goes by the nodes, so it also sees what the indexes miss. */
record Pairs(Database database) {
    /** The time of {@code r}, or null unless it repeats the ids {@code from} and {@code to}. */
    private static final String SINCE = Arrays.stream(Tie.values())
            .map(tie -> "WHEN '%s' THEN r.%s ".formatted(tie.type(), tie.timeProperty()))
            .collect(joining("", "CASE WHEN r.from_id = from AND r.to_id = to THEN CASE type(r) ", "END END"));

    /** Rows cost less in one list than as a record each. */
    private static final String ROWS = "RETURN collect([from, to, type(r), " + SINCE + "]) AS rows";

    /** The subquery starts with both nodes known, so Neo4j walks the shorter list, which the follow limit bounds. */
    private static final String FIND = """
            UNWIND $pairs AS pair
            MATCH (a:User {user_id: pair[0]}) USING INDEX SEEK a:User(user_id)
            MATCH (b:User {user_id: pair[1]}) USING INDEX SEEK b:User(user_id)
            CALL (a, b) { MATCH (a)-[r:%s]->(b) RETURN r }
            WITH pair[0] AS from, pair[1] AS to, r
            """.formatted(Tie.ANY) + ROWS;

    private static final String SCAN = """
            MATCH (a:User) USING INDEX SEEK a:User(user_id) WHERE a.user_id >= $from
            WITH a, a.user_id AS from ORDER BY from
            CALL (a, from) {
              MATCH (a)-[r:%s]->(b)
              WITH r, b.user_id AS to WHERE to <> from AND (from > $from OR to > $to)
              RETURN r, to ORDER BY to LIMIT $limit
            }
            WITH from, to, r LIMIT $limit
            """.formatted(Tie.ANY) + ROWS;

    /** The relationships of those pairs that have any. */
    Map<Pair, Ties> find(Collection<Pair> pairs) {
        List<long[]> ids = pairs.stream()
                .distinct()
                .map(pair -> new long[] {pair.from(), pair.to()})
                .toList();
        return byPair(rows(FIND, Map.of("pairs", ids)));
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
    Map<Pair, Ties> scan(@Nullable Pair after, int limit) {
        long from = after == null ? -1 : after.from();
        long to = after == null ? -1 : after.to();
        Value rows = rows(SCAN, Map.of("from", from, "to", to, "limit", limit));
        Map<Pair, Ties> found = byPair(rows);
        if (rows.size() == limit) {
            // The limit may have fallen between two relationships of one pair.
            found.putAll(find(List.of(pairOf(rows.get(limit - 1)))));
        }
        return found;
    }

    private Value rows(String cypher, Map<String, Object> parameters) {
        return database.run(cypher, parameters).getFirst().get("rows");
    }

    private static Map<Pair, Ties> byPair(Value rows) {
        Map<Pair, Ties> found = LinkedHashMap.newLinkedHashMap(rows.size());
        for (Value row : rows.values()) {
            found.computeIfAbsent(pairOf(row), _ -> new Ties())
                    .add(
                            Tie.ofType(row.get(2).asString()),
                            row.get(3).asObject() instanceof Long since ? since : Ties.DAMAGED);
        }
        return found;
    }

    private static Link link(Map<Pair, Ties> found, long from, long to) {
        Ties ties = from == to ? null : found.get(new Pair(from, to));
        return ties == null ? Link.NONE : ties.toLink();
    }

    private static Pair pairOf(Value row) {
        return new Pair(row.get(0).asLong(), row.get(1).asLong());
    }
}
