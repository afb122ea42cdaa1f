package dev.relation.redis;

import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import java.util.Optional;

/**
 * The epoch under which each user is cached, as this instance knows it. An instance that is late to learn of a new one
 * is safe: it judges freshness by the old position too, and the lane deletes its entries instead of passing them by.
 */
record Epochs(SlotMap slots, LaneBoard board) {
    /** The first argument of every script. Kept short, so that small entries keep Redis's compact encoding. */
    static byte[] of(Position.Streaming position) {
        return Wire.text(Long.toUnsignedString(position.epoch(), Character.MAX_RADIX));
    }

    Optional<byte[]> find(long user) {
        return board.streaming(LaneId.cache(slots.shardOf(user))).map(Epochs::of);
    }

    byte[] require(long user) {
        return find(user).orElseThrow(() -> RefusedException.unavailable("Redis is not being kept up to date yet"));
    }
}
