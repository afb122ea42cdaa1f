package dev.relation.core.lane;

import java.util.Optional;

/** The receiving end of one lane. Each call gives up within a few seconds if the store is silent. */
public interface Replica {
    LaneId lane();

    /** The stored position, which a new or wiped copy lacks. */
    Optional<Position> position();

    /**
     * Applies those changes that concern this copy and moves the position. The position never passes a change that
     * was not applied. A change overwrites what the copy holds for its pair, whatever that is.
     *
     * @throws FencedException if the stored position is not where the batch starts
     */
    void apply(ChangeBatch batch);

    /** As {@link #apply}, and gives the stored position: the batch's, with the copy's note if it keeps one. */
    default Position advance(ChangeBatch batch) {
        apply(batch);
        return batch.to();
    }
}
