package dev.relation.core.shard;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One version of the slot map: the shards, which of them owns each slot, and how far a move has come. Shards are
 * numbered from 0, and a move takes slots to the last of them, from each of the others in turn.
 */
public final class Layout {
    public static final int MAX_SHARDS = 64;

    /** A move goes through the middle three for each {@linkplain #source source}, and back to COPYING after a failure. */
    public enum Phase {
        STEADY,
        /** The rows of the leaving slots are being copied, and whoever changes one notes that. */
        COPYING,
        /** The newcomer's follower table stands still, so that the source's can get ahead of it. */
        HOLDING,
        /** The leaving slots take no writes, and both follower tables stand still. */
        PAUSED,
        /** Every slot is in its place, and the rows that they left behind are being deleted. */
        DELETING
    }

    private final long version;
    private final Phase phase;
    private final List<String> addresses;
    private final int[] shardOfSlot;
    private final List<Integer> shards;
    private final List<Integer> owners;
    private final int source;
    private final BitSet leaving = new BitSet();

    private Layout(long version, Phase phase, List<String> addresses, int[] shardOfSlot) {
        this.version = version;
        this.addresses = List.copyOf(addresses);
        this.shardOfSlot = shardOfSlot;
        shards = IntStream.range(0, addresses.size()).boxed().toList();
        owners = Arrays.stream(shardOfSlot).distinct().sorted().boxed().toList();
        boolean copies = phase != Phase.STEADY && phase != Phase.DELETING;
        OptionalInt next = IntStream.range(0, copies ? newcomer() : 0)
                .filter(shard -> surplus(shard) > 0)
                .findFirst();
        this.phase = copies && next.isEmpty() ? Phase.DELETING : phase;
        source = next.orElse(0);
        next.ifPresent(
                shard -> slots(shard).skip(slotsOf(shard) - surplus(shard)).forEach(leaving::set));
    }

    /** What messages, reports and metrics call a shard. */
    public static String nameOf(int shard) {
        return "mysql-" + shard;
    }

    /** The slots dealt out in equal runs. An address is {@code host:port/database}. */
    public static Layout first(List<String> addresses) {
        return new Layout(
                1,
                Phase.STEADY,
                addresses,
                IntStream.range(0, SlotMap.SLOTS)
                        .map(slot -> slot * addresses.size() / SlotMap.SLOTS)
                        .toArray());
    }

    /** Reads what {@link #encode} wrote. */
    public static Layout parse(String text) {
        List<String> lines = text.lines().toList();
        return new Layout(
                Long.parseLong(lines.get(0)),
                Phase.valueOf(lines.get(1)),
                lines.subList(3, lines.size()),
                Splitter.on(',')
                        .splitToStream(lines.get(2))
                        .mapToInt(Integer::parseInt)
                        .toArray());
    }

    public String encode() {
        return version + "\n" + phase + "\n" + Ints.join(",", shardOfSlot) + "\n" + String.join("\n", addresses);
    }

    /** The next version, which begins a move to one more shard. */
    public Layout with(String address) {
        return new Layout(
                version + 1,
                Phase.COPYING,
                Stream.concat(addresses.stream(), Stream.of(address)).toList(),
                shardOfSlot);
    }

    /** The next version, with every slot where it is. */
    public Layout in(Phase next) {
        return new Layout(version + 1, next, addresses, shardOfSlot);
    }

    /** The next version, in which the newcomer owns the slots that were leaving. */
    public Layout handedOver() {
        int[] next = shardOfSlot.clone();
        leaving.stream().forEach(slot -> next[slot] = newcomer());
        return new Layout(version + 1, Phase.COPYING, addresses, next);
    }

    public long version() {
        return version;
    }

    public Phase phase() {
        return phase;
    }

    public List<String> addresses() {
        return addresses;
    }

    public List<Integer> shards() {
        return shards;
    }

    /** All shards, but for a newcomer that has yet to get a slot. */
    public List<Integer> owners() {
        return owners;
    }

    public int shardOf(long user) {
        return shardOfSlot[SlotMap.slotOf(user)];
    }

    public IntStream slots(int shard) {
        return IntStream.range(0, SlotMap.SLOTS).filter(slot -> shardOfSlot[slot] == shard);
    }

    public int slotsOf(int shard) {
        return (int) slots(shard).count();
    }

    /** How many slots the shard has once all have equally many. */
    public int shareOf(int shard) {
        return Math.ceilDiv(SlotMap.SLOTS - shard, addresses.size());
    }

    public int newcomer() {
        return addresses.size() - 1;
    }

    /**
     * The shard that slots are leaving, or else the first. It decides what the next version is, so a version follows
     * from one compare-and-set on one server, and a source knows at once when it has ceased to own a slot.
     */
    public int source() {
        return source;
    }

    /** Whether a shard was ever added. */
    public boolean hasGrown() {
        return version > 1;
    }

    public boolean isMoving() {
        return phase != Phase.STEADY;
    }

    public boolean isHandingOver() {
        return phase == Phase.HOLDING || phase == Phase.PAUSED;
    }

    public boolean isLeaving(long user) {
        return !leaving.isEmpty() && leaving.get(SlotMap.slotOf(user));
    }

    public boolean takesWrites(int shard, long user) {
        return shardOf(user) == shard && !(phase == Phase.PAUSED && isLeaving(user));
    }

    public boolean holdsMirror(int shard) {
        return (isHandingOver() && shard == newcomer()) || (phase == Phase.PAUSED && shard == source);
    }

    /** Whether a shard that stores this layout has the rows for a later one: slots move only in a hand-over. */
    public boolean fits(int shard, Layout later) {
        return slotsOf(shard) == later.slotsOf(shard) || (isHandingOver() && later.newcomer() == newcomer());
    }

    public boolean hasSameOwners(Layout other) {
        return version == other.version || Arrays.equals(shardOfSlot, other.shardOfSlot);
    }

    private int surplus(int shard) {
        return slotsOf(shard) - shareOf(shard);
    }
}
