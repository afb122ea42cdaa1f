package dev.relation.neo4j;

import dev.relation.core.edge.Edge;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The end of one source's lane. Its position is a node, which moves in the same transaction as the edges. */
final class GraphReplica implements Replica {
    /**
     * A commit becomes visible piece by piece, the indexes last. Waiting for the node's lock, which a write that
     * changes nothing does, keeps a position from being reported before all of its edges can be read.
     */
    private static final String READ = """
            MATCH (p:Position {source: $source})
            SET p.lock = true REMOVE p.lock
            RETURN p.at AS at
            """;

    /**
     * A whole batch is one statement, since Neo4j is dear for each statement and cheap for each row.
     *
     * <p>Lanes touch the same users in any order. Side by side they would deadlock, and one could delete a user to whom
     * another is adding a relationship, so they take turns. The first look at the position keeps a doomed batch away
     * from a wiped graph, which has no indexes. The second, under the lock, decides. The move comes last, so that those
     * who ask for the position wait for the commit alone.
     *
     * <p>The relationships of a pair are found with both nodes known, so Neo4j walks the shorter of their two lists.
     * One that is right already is left alone.
     */
    private static final String APPLY = """
            OPTIONAL MATCH (seen:Position {source: $source})
            WITH seen WHERE coalesce(seen.at, '') = $from
            MERGE (l:WriteLock {id: 0}) SET l.lock = true REMOVE l.lock
            WITH count(l) AS locked WHERE locked > 0
            MERGE (p:Position {source: $source})
            WITH p WHERE coalesce(p.at, '') = $from
            CALL () {
              UNWIND $users AS id
              MERGE (:User {user_id: id})
            }
            CALL () {
              UNWIND $edges AS edge
              MATCH (a:User {user_id: edge[0]}) USING INDEX SEEK a:User(user_id)
              MATCH (b:User {user_id: edge[1]}) USING INDEX SEEK b:User(user_id)
              CALL (a, b) { MATCH (a)-[r:%s]->(b) RETURN collect(r) AS held }
              WITH a, b, held, edge[2] AS ties
              WITH a, b, held, ties,
                size(held) = size(ties) AND all(t IN ties WHERE any(r IN held WHERE type(r) = t[0] AND properties(r) = t[1]))
                AS right
              WITH a, b, held, ties WHERE NOT right
              FOREACH (r IN held | DELETE r)
              FOREACH (t IN ties | CREATE (a)-[r:$(t[0])]->(b) SET r = t[1])
            }
            CALL () {
              UNWIND $perhapsLone AS id
              MATCH (u:User {user_id: id}) USING INDEX SEEK u:User(user_id)
              WITH u WHERE COUNT { (u)--() } = 0
              DELETE u
            }
            SET p.at = $to
            RETURN $to AS at
            """.formatted(Tie.ANY);

    /** A graph from the offline importer brings its positions, which count only once its indexes are built. */
    private static final String ADOPT = """
        MATCH (l:Loaded {source: $source})
        MERGE (p:Position {source: $source}) ON CREATE SET p.at = l.at
        DELETE l
        """;

    private static final Duration TIME_PER_EDGE = Duration.ofMillis(2);

    private final LaneId lane;
    private final Database database;
    private final Schema schema;

    GraphReplica(int source, Database database, Schema schema) {
        this.lane = LaneId.of(Copy.NEO4J, source);
        this.database = database;
        this.schema = schema;
    }

    @Override
    public LaneId lane() {
        return lane;
    }

    @Override
    public Optional<Position> position() {
        return database.call(Database.POLL_DEADLINE, this::stored).map(Position::parse);
    }

    @Override
    public void apply(ChangeBatch batch) {
        Position start = batch.from();
        if (start == null) {
            schema.ensure();
            database.call(Database.DEADLINE, () -> database.run(ADOPT, Map.of("source", lane.source())));
        }
        Set<Long> users = new HashSet<>();
        Set<Long> perhapsLone = new HashSet<>();
        List<List<Object>> edges = new ArrayList<>();
        for (Edge edge : batch.finalEdges()) {
            List<List<Object>> ties = ties(edge);
            (ties.isEmpty() ? perhapsLone : users)
                    .addAll(List.of(edge.pair().from(), edge.pair().to()));
            edges.add(List.of(edge.pair().from(), edge.pair().to(), ties));
        }
        Map<String, Object> parameters = Map.of(
                "source",
                lane.source(),
                "from",
                start == null ? "" : start.encode(),
                "to",
                batch.to().encode(),
                "users",
                users,
                "edges",
                edges,
                "perhapsLone",
                perhapsLone);
        Duration deadline = Database.DEADLINE.plus(TIME_PER_EDGE.multipliedBy(edges.size()));
        if (database.call(deadline, () -> database.run(APPLY, parameters)).isEmpty()) {
            throw new FencedException(lane);
        }
    }

    /** The type and the properties of each relationship that the edge stands for. */
    private static List<List<Object>> ties(Edge edge) {
        List<List<Object>> ties = new ArrayList<>(1);
        for (Tie tie : Tie.values()) {
            tie.since(edge.link())
                    .ifPresent(since -> ties.add(List.of(
                            tie.type(),
                            Map.of(
                                    "from_id",
                                    edge.pair().from(),
                                    "to_id",
                                    edge.pair().to(),
                                    tie.timeProperty(),
                                    since))));
        }
        return ties;
    }

    private Optional<String> stored() {
        return database.run(READ, Map.of("source", lane.source())).stream()
                .findFirst()
                .map(row -> row.get("at").asString());
    }
}
