package dev.relation.neo4j;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Makes the graph hold given edges, and writes only where it differs from them. */
final class EdgeWriter {
    /**
     * Lanes touch the same users in any order. Side by side they would deadlock, and one could delete a user to whom
     * another is adding a relationship, so writers take turns.
     */
    private static final String TAKE_TURN = "MERGE (l:WriteLock {id: 0}) SET l.lock = true REMOVE l.lock";

    private static final String DELETE = Pairs.BETWEEN + "WITH r WHERE type(r) = $type DELETE r";

    private static final String ADD_USERS = """
            UNWIND $users AS id
            MERGE (:User {user_id: id})
            """;

    private static final String CREATE =
            Pairs.USERS + "CREATE (a)-[:%s {from_id: pair[0], to_id: pair[1], %s: pair[2]}]->(b)";

    private static final String DELETE_LONE_USERS = """
            UNWIND $users AS id
            MATCH (u:User {user_id: id}) USING INDEX SEEK u:User(user_id)
            WITH u WHERE COUNT { (u)--() } = 0
            DELETE u
            """;

    private final Database database;
    private final Pairs pairs;

    EdgeWriter(Database database, Pairs pairs) {
        this.database = database;
        this.pairs = pairs;
    }

    /** Call it within a transaction, with each pair at most once. */
    void overwrite(Collection<Edge> edges) {
        database.run(TAKE_TURN, Map.of());
        Map<Pair, Ties> held = pairs.find(edges.stream().map(Edge::pair).toList());

        ListMultimap<Tie, long[]> wrong =
                MultimapBuilder.enumKeys(Tie.class).arrayListValues().build();
        ListMultimap<Tie, long[]> missing =
                MultimapBuilder.enumKeys(Tie.class).arrayListValues().build();
        Set<Long> needed = new HashSet<>();
        Set<Long> perhapsLone = new HashSet<>();
        for (Edge edge : edges) {
            long from = edge.pair().from();
            long to = edge.pair().to();
            Ties ties = held.get(edge.pair());
            for (Tie tie : Tie.values()) {
                OptionalLong is = ties == null ? OptionalLong.empty() : ties.since(tie);
                OptionalLong shouldBe = tie.since(edge.link());
                if (!is.equals(shouldBe)) {
                    is.ifPresent(_ -> wrong.put(tie, new long[] {from, to}));
                    shouldBe.ifPresent(since -> missing.put(tie, new long[] {from, to, since}));
                }
            }
            if (edge.link().equals(Link.NONE)) {
                perhapsLone.addAll(List.of(from, to));
            } else if (ties == null) {
                needed.addAll(List.of(from, to));
            }
        }

        wrong.asMap().forEach((tie, rows) -> database.run(DELETE, Map.of("pairs", rows, "type", tie.type())));
        runOn(needed, ADD_USERS);
        missing.asMap()
                .forEach((tie, rows) ->
                        database.run(CREATE.formatted(tie.type(), tie.timeProperty()), Map.of("pairs", rows)));
        runOn(perhapsLone, DELETE_LONE_USERS);
    }

    private void runOn(Set<Long> users, String cypher) {
        if (!users.isEmpty()) {
            database.run(cypher, Map.of("users", users));
        }
    }
}
