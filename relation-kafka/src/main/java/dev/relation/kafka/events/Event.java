package dev.relation.kafka.events;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.relation.core.edge.Cause;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.PersonChange;
import dev.relation.core.shard.SlotMap;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CloudEvent, in the fields of its JSON form. docs/streaming.md describes them. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Event(
        String specversion,
        String id,
        String source,
        String type,
        String time,
        @Nullable String subject,
        Data data) {
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);
    private static final String SNAPSHOT = "snapshot";

    sealed interface Data {
        /** All events of a slot go to one partition, so that a reset is in order with them. */
        int partition(int partitions);

        default @Nullable String userId() {
            return null;
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Relation(
            String relationId,
            String userId,
            String otherId,
            int slot,
            long version,
            @Nullable String since,
            String cause,
            @Nullable Boolean accepted)
            implements Data {
        @Override
        public int partition(int partitions) {
            return slot % partitions;
        }
    }

    record Erased(String userId, int slot, String cause) implements Data {
        @Override
        public int partition(int partitions) {
            return slot % partitions;
        }
    }

    /** Its slots share a partition. */
    record Reset(List<Integer> slots) implements Data {
        @Override
        public int partition(int partitions) {
            return slots.getFirst() % partitions;
        }
    }

    record Filler(int partition) implements Data {
        @Override
        public int partition(int partitions) {
            return partition;
        }
    }

    /** Says nothing, and is there to bring its partition into a transaction. */
    static Event filler(int partition) {
        return event(UUID.randomUUID().toString(), "filler", System.currentTimeMillis(), null, new Filler(partition));
    }

    /** The ids rest on the row alone, so a replay repeats them. A failover may reuse a version, but not with its time. */
    static Stream<Event> of(EdgeChange change) {
        Link before = change.before();
        Link after = change.after().link();
        boolean byOwnBlock = change.cause() == Cause.USER && after.blocking() && !before.blocking();
        return Transition.between(before, after).stream().map(transition -> {
            Cause cause = byOwnBlock && transition != Transition.BLOCKED ? Cause.BLOCK : change.cause();
            boolean accepted = transition == Transition.FOLLOWED && before.requested();
            return of(transition, change.after(), label(cause), accepted, change.at(), change.at());
        });
    }

    static Stream<Event> of(PersonChange change) {
        return change.erasedAt() == 0
                ? Stream.empty()
                : Stream.of(erased(change.user(), label(Cause.ERASURE), change.erasedAt(), change.erasedAt()));
    }

    /** Each snapshot has ids of its own, or a consumer that skips repeats would lose what the reset took. */
    record Snapshot(long attempt, long at) {
        Event reset(List<Integer> slots) {
            return event(slots.getFirst() + "-" + attempt, "reset", at, null, new Reset(slots));
        }

        Stream<Event> of(Edge edge) {
            return Transition.between(Link.NONE, edge.link()).stream()
                    .map(transition -> Event.of(transition, edge, SNAPSHOT, false, at, attempt));
        }

        Event erased(long user) {
            return Event.erased(user, SNAPSHOT, at, attempt);
        }
    }

    private static Event of(Transition transition, Edge edge, String cause, boolean accepted, long at, long occasion) {
        Pair pair = edge.pair();
        OptionalLong since = transition.since(edge.link());
        var data = new Relation(
                pair.relationId().toString(),
                Long.toString(pair.from()),
                Long.toString(pair.to()),
                SlotMap.slotOf(pair.from()),
                edge.version(),
                since.isPresent() ? format(since.getAsLong()) : null,
                cause,
                accepted ? true : null);
        String id = pair.from() + "-" + pair.to() + "-" + edge.version() + "-" + occasion;
        return event(id, label(transition), at, data.relationId(), data);
    }

    private static Event erased(long user, String cause, long at, long occasion) {
        return event(
                user + "-" + occasion,
                "erased",
                at,
                null,
                new Erased(Long.toString(user), SlotMap.slotOf(user), cause));
    }

    private static Event event(String id, String type, long at, @Nullable String subject, Data data) {
        return new Event("1.0", type + "-" + id, "/relation", "relation." + type, format(at), subject, data);
    }

    private static String format(long time) {
        return TIME.format(Instant.ofEpochMilli(time));
    }

    private static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
