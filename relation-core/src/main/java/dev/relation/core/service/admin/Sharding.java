package dev.relation.core.service.admin;

import dev.relation.core.access.Policy;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.Call;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.shard.move.MoveStore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an admin does to the set of shards. */
public final class Sharding {
    public record Member(String name, String address, int slots) {}

    /**
     * How far the slots have come to the new shard.
     *
     * @param step {@code copying}, or {@code deleting} once every slot has moved
     * @param rows how many have been copied; absent while the new shard does not answer
     */
    public record Move(
            String to,
            String step,
            int slotsMoved,
            int slots,
            @Nullable Long rows) {}

    public record Overview(List<Member> shards, @Nullable Move move) {}

    private final SlotMap slots;
    private final MoveStore store;

    public Sharding(SlotMap slots, MoveStore store) {
        this.slots = slots;
        this.store = store;
    }

    public Overview overview(Call call) {
        Policy.requireAdmin(call.caller());
        // An instance that has not heard of a move would report it as over.
        store.publish(List.of(slots.layout().source()));
        Layout layout = slots.layout();
        List<Member> members = layout.shards().stream()
                .map(shard ->
                        new Member(Layout.nameOf(shard), layout.addresses().get(shard), layout.slotsOf(shard)))
                .toList();
        return new Overview(members, layout.isMoving() ? move(layout) : null);
    }

    /** Begins a move, which goes on by itself. For a server that is a shard already it does nothing. */
    public Overview add(Call call, String url) {
        Policy.requireAdmin(call.caller());
        String address = store.address(url);
        store.publish(slots.shards());
        Layout layout = slots.layout();
        if (!layout.addresses().contains(address)) {
            if (layout.isMoving()) {
                throw RefusedException.invalid(
                        "url", "must wait until the move to mysql-" + layout.newcomer() + " has ended");
            }
            if (layout.shards().size() == Layout.MAX_SHARDS) {
                throw RefusedException.invalid("url", "would be one more than the most shards, " + Layout.MAX_SHARDS);
            }
            store.admit(address, layout);
            store.replace(layout, layout.with(address));
        }
        return overview(call);
    }

    private Move move(Layout layout) {
        int to = layout.newcomer();
        Long rows;
        try {
            rows = store.rowsCopied(layout);
        } catch (RefusedException e) {
            rows = null;
        }
        return new Move(
                Layout.nameOf(to),
                layout.phase() == Layout.Phase.DELETING ? "deleting" : "copying",
                layout.slotsOf(to),
                layout.shareOf(to),
                rows);
    }
}
