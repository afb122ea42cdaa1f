package dev.relation.core.edge;

/**
 * What the rules remember of a pair's past. Only {@code following} holds it.
 *
 * @param blockVersion the edge's version at its latest block, which no unblock clears
 * @param blockedBy whether the other user blocks this one
 * @param blockedByVersion the version of the other user's edge that {@code blockedBy} was taken from
 * @param undone a bit for each kind of relation that was ever ended here, and that an import must not bring back
 */
public record Marks(long blockVersion, boolean blockedBy, long blockedByVersion, int undone) {
    public static final Marks NONE = new Marks(0, false, 0, 0);

    public Marks withBlockAt(long version) {
        return new Marks(version, blockedBy, blockedByVersion, undone);
    }

    public Marks withBlockedBy(boolean next, long version) {
        return new Marks(blockVersion, next, version, undone);
    }

    public Marks withUndone(RelationKind kind) {
        return new Marks(blockVersion, blockedBy, blockedByVersion, undone | kind.bit());
    }

    public boolean hasUndone(RelationKind kind) {
        return (undone & kind.bit()) != 0;
    }

    /** Whether either user ever blocked the other. */
    public boolean hasHadBlock() {
        return blockVersion > 0 || blockedByVersion > 0;
    }
}
