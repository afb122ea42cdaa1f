package dev.relation.core.shard;

import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Assigns each of the fixed slots, and so each user, to a shard. Shards are numbered from 0. */
public final class SlotMap {
    public static final int SLOTS = 4096;

    private final int[] shardOfSlot;
    private final List<Integer> shards;

    public SlotMap(List<Integer> shardOfSlot) {
        if (shardOfSlot.size() != SLOTS) {
            throw new IllegalArgumentException("A slot map has " + SLOTS + " slots, not " + shardOfSlot.size());
        }
        this.shardOfSlot = shardOfSlot.stream().mapToInt(Integer::intValue).toArray();
        this.shards = shardOfSlot.stream().distinct().sorted().toList();
    }

    /** The slots dealt out in equal runs. */
    public static SlotMap even(int shards) {
        return new SlotMap(IntStream.range(0, SLOTS)
                .mapToObj(slot -> slot * shards / SLOTS)
                .toList());
    }

    /** Stored data depends on this function, so it can never change. */
    public static int slotOf(long user) {
        return Hashing.murmur3_32_fixed().hashLong(user).asInt() & (SLOTS - 1);
    }

    public int shardOf(long user) {
        return shardOfSlot[slotOf(user)];
    }

    public List<Integer> shards() {
        return shards;
    }

    public List<Integer> toList() {
        return Arrays.stream(shardOfSlot).boxed().toList();
    }
}
