package dev.relation.core.service;

import dev.relation.core.access.Caller;
import dev.relation.core.consistency.Token;
import dev.relation.core.lane.Backpressure;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.write.PairCommand;
import dev.relation.core.write.receipt.Message;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Commands that come from a log, each with its {@link Message}. Whoever can write to the log acts for any user. */
public final class Intake {
    private static final Call CALL = new Call(new Caller.Service(), Token.NONE, null);

    /** Long enough for a whole delivery about one pair, which goes one command at a time. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private final Writes writes;
    private final Backpressure lanes;

    public Intake(Writes writes, Backpressure lanes) {
        this.writes = writes;
        this.lanes = lanes;
    }

    /**
     * A result for each command, as in a batch, but every refusal among them is final.
     *
     * @throws RefusedException if a store is out; the caller must then deliver the same messages again
     */
    public List<BatchResult.Item> apply(List<Supplier<PairCommand>> commands) {
        BatchResult batch = writes.run(CALL, commands, PATIENCE);
        for (BatchResult.Item result : batch.results()) {
            if (result instanceof BatchResult.Refused(RefusedException reason) && result.isInDoubt()) {
                throw reason;
            }
        }
        lanes.keepUpWith(batch.token());
        return batch.results();
    }
}
