package dev.relation.core.reconcile.restore;

import static java.util.stream.Collectors.toMap;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Chore;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.Origin;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.EdgeTable;
import dev.relation.core.store.Tables;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.job.JobStore;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the shards agree on blocks and erasures again. It follows every start of a shard's server, since no copy need
 * have seen the writes that a restore has lost. The holder of that shard's lease does it, and starts over if it fails.
 */
public final class Mending implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Mending.class);
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration MIRROR_PATIENCE = Duration.ofSeconds(30);

    private final SlotMap slots;
    private final Supplier<List<Origin>> origins;
    private final MendStore store;
    private final JobStore jobs;
    private final Tables tables;
    private final EdgeWriter writer;
    private final Barrier barrier;
    private final Chore chore;

    public Mending(
            SlotMap slots,
            Supplier<List<Origin>> origins,
            MendStore store,
            JobStore jobs,
            Tables tables,
            EdgeWriter writer,
            Barrier barrier) {
        this.slots = slots;
        this.origins = origins;
        this.store = store;
        this.jobs = jobs;
        this.tables = tables;
        this.writer = writer;
        this.barrier = barrier;
        chore = new Chore("Mending blocks and erasures", POLL, POLL, this::step);
    }

    private void step() {
        Map<Integer, List<String>> runs = origins.get().stream()
                .filter(Origin::holdsLease)
                .collect(toMap(Origin::shard, origin -> store.unmendedRuns(origin.shard())));
        if (!runs.values().stream().allMatch(List::isEmpty)) {
            mend();
            runs.forEach((shard, names) -> names.forEach(name -> store.markMended(shard, name)));
            log.info("Blocks and erasures agree across the shards");
        }
    }

    private void mend() {
        var erasures = new Erasures(slots, store, jobs);
        erasures.spread();
        // A mirror that is catching up brings back the rows that an erasure had deleted.
        barrier.awaitHeartbeat(Copy.FOLLOWER, MIRROR_PATIENCE);
        EdgeTable truth = tables.table(Side.OUT, slots.shards());
        var blocks = new Blocks(truth, writer);
        scan(truth, edges -> {
            blocks.mend(edges);
            erasures.resume(edges);
        });
        scan(tables.table(Side.IN, slots.shards()), erasures::sweepMirror);
    }

    /** Rests as long as it works. */
    private static void scan(EdgeTable table, Consumer<List<Edge>> step) {
        long start = System.nanoTime();
        for (Iterator<List<Edge>> chunks = table.walk().iterator(); chunks.hasNext(); start = System.nanoTime()) {
            step.accept(chunks.next());
            LockSupport.parkNanos(System.nanoTime() - start);
        }
    }

    @Override
    public void close() {
        chore.close();
    }
}
