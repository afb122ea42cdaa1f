package dev.relation.core.shard;

import com.google.common.hash.Hashing;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** What this instance knows of which shard holds whom. It changes when a shard is added. */
public interface SlotMap {
    int SLOTS = 4096;

    /** After a shard has said that no move is on, no slot changes hands for this long. */
    Duration NOTICE = Duration.ofSeconds(3);

    /** A map that never changes. */
    static SlotMap even(int shards) {
        Layout layout = Layout.first(Collections.nCopies(shards, ""));
        return () -> layout;
    }

    /** Stored data depends on this function, so it can never change. */
    static int slotOf(long user) {
        return Hashing.murmur3_32_fixed().hashLong(user).asInt() & (SLOTS - 1);
    }

    Layout layout();

    /** The layout, with every hand-over that came before the call. It asks a shard only if one may have. */
    @CanIgnoreReturnValue
    default Layout settle() {
        return layout();
    }

    /** The last time at which the shard is known to have owned all that the layout gives it. */
    default long confirmedAt(int shard) {
        return Long.MAX_VALUE;
    }

    default int shardOf(long user) {
        return layout().shardOf(user);
    }

    default List<Integer> shards() {
        return layout().shards();
    }
}
