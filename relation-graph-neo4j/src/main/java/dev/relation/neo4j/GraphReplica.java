package dev.relation.neo4j;

import dev.relation.core.edge.Edge;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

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

    /** The write comes first because it locks the node. Two racers could otherwise both pass the comparison. */
    private static final String MOVE = """
            MERGE (p:Position {source: $source})
            SET p.lock = true REMOVE p.lock
            WITH p WHERE coalesce(p.at, '') = $from
            SET p.at = $to
            RETURN p.at AS at
            """;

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
    private final EdgeWriter writer;

    GraphReplica(int source, Database database, Schema schema, EdgeWriter writer) {
        this.lane = LaneId.graph(source);
        this.database = database;
        this.schema = schema;
        this.writer = writer;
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
        String from = start == null ? "" : start.encode();
        Collection<Edge> edges = batch.finalEdges();
        // Only the move decides. Asking first keeps a doomed batch away from a wiped graph, which has no indexes.
        if (!edges.isEmpty()
                && !database.call(Database.DEADLINE, this::stored).orElse("").equals(from)) {
            throw new FencedException(lane);
        }
        database.write(Database.DEADLINE.plus(TIME_PER_EDGE.multipliedBy(edges.size())), () -> {
            if (!edges.isEmpty()) {
                writer.overwrite(edges);
            }
            // Last, so that those who ask for the position wait for the commit alone.
            move(from, batch.to().encode());
        });
    }

    private Optional<String> stored() {
        return database.run(READ, Map.of("source", lane.source())).stream()
                .findFirst()
                .map(row -> row.get("at").asString());
    }

    private void move(String from, String to) {
        if (database.run(MOVE, Map.of("source", lane.source(), "from", from, "to", to))
                .isEmpty()) {
            throw new FencedException(lane);
        }
    }
}
