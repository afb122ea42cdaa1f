package dev.relation.core.lane;

/** Makes a copy equal to the truth, for a lane that cannot resume. */
public interface Rebuilder {
    /**
     * The caller has stored {@code marker} and then taken a checkpoint, and streams from that checkpoint afterwards.
     * This may take long, and ends with an exception if the thread is interrupted.
     *
     * @throws FencedException if the marker is replaced meanwhile
     */
    void rebuild(Replica replica, Position.Rebuilding marker);
}
