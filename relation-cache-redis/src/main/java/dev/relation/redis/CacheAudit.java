package dev.relation.redis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Half;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Copy;
import dev.relation.core.paging.Entry;
import dev.relation.core.reconcile.Audit;
import dev.relation.core.store.Snapshots;
import dev.relation.core.store.Snapshots.Head;
import dev.relation.core.store.Snapshots.Links;
import dev.relation.core.store.Snapshots.Prefix;
import dev.relation.redis.Script.Call;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compares what Redis would serve with MySQL, and repairs by evicting. What is not cached cannot be wrong. */
record CacheAudit(Scripts scripts, Routes routes, Snapshots snapshots) implements Audit<Half> {
    private static final int KEYS_PER_SCAN = 1000;

    /** The cursor at either end of a scan. */
    private static final String END = "0";

    private static final int HALVES_PER_CHUNK = 200;

    /** A round trip has one deadline, and each list may hold 10,000 entries. */
    private static final int HALVES_PER_ROUND_TRIP = 20;

    @Override
    public String copy() {
        return Copy.REDIS.label();
    }

    @Override
    public Stream<List<Half>> keys() {
        return routes.fedNodes().stream()
                .flatMap(node -> Stream.iterate(
                        scan(node, END),
                        Objects::nonNull,
                        last -> last.text(0).equals(END) ? null : scan(node, last.text(0))))
                .map(found -> found.table(1).parts().stream()
                        .flatMap(key -> Keys.halfOf((byte[]) key).stream())
                        .distinct()
                        .toList())
                .flatMap(halves -> Lists.partition(halves, HALVES_PER_CHUNK).stream());
    }

    private Reply scan(Node node, String cursor) {
        return scripts.run(Script.SCAN.call(
                Route.to(node),
                node.anyKey(),
                List.of(Wire.text(cursor), Wire.text(Keys.ALL), Wire.number(KEYS_PER_SCAN))));
    }

    @Override
    public Stream<List<Half>> keysOf(long user) {
        return Stream.of(List.of(new Half(user, Side.OUT), new Half(user, Side.IN)));
    }

    @Override
    public Map<Half, Long> differing(List<Half> keys) {
        Map<Half, Call> calls = new LinkedHashMap<>();
        keys.forEach(half -> routes.find(half.user())
                .ifPresent(route -> calls.put(
                        half, Script.INSPECT.call(route, List.of(Keys.list(half), Keys.head(half)), List.of()))));
        Iterator<Reply> replies = Lists.partition(List.copyOf(calls.values()), HALVES_PER_ROUND_TRIP).stream()
                .flatMap(some -> scripts.runAll(some).stream())
                .toList()
                .iterator();
        Map<Half, Head> heads = heads(calls.keySet());
        Map<Half, Long> differing = new HashMap<>();
        for (Half half : calls.keySet()) {
            Reply cached = replies.next();
            checkList(half, cached.table(0))
                    .or(() -> checkHead(half, cached.table(1), Objects.requireNonNull(heads.get(half))))
                    .ifPresent(truth -> differing.put(half, truth.sequence()));
        }
        return differing;
    }

    /** One call for each side. */
    private Map<Half, Head> heads(Set<Half> halves) {
        Map<Half, Head> heads = new HashMap<>();
        halves.stream()
                .collect(groupingBy(Half::side, mapping(Half::user, toList())))
                .forEach((side, users) ->
                        snapshots.heads(users, side).forEach((user, head) -> heads.put(new Half(user, side), head)));
        return heads;
    }

    /** The true head, if the list differs. */
    private Optional<Head> checkList(Half half, Reply list) {
        if (list.isEmpty()) {
            return Optional.empty();
        }
        List<Entry> entries = Wire.entries(list.bytes(2));
        // With one entry more than a whole list holds, the comparison also finds one that ends too soon.
        int length = list.text(1).equals("whole") ? entries.size() + 1 : entries.size();
        Prefix truth = snapshots.newest(half.user(), half.side(), Math.max(1, length));
        boolean same = list.number(0) == truth.head().sequence()
                && list.bytes(2).length == Wire.members(entries).length
                && entries.equals(truth.entries().stream().limit(length).toList());
        return same ? Optional.empty() : Optional.of(truth.head());
    }

    /** The true head, if the count or a pair differs. */
    private Optional<Head> checkHead(Half half, Reply head, Head trueHead) {
        if (head.isEmpty()) {
            return Optional.empty();
        }
        Map<Long, Byte> flags = new HashMap<>();
        for (ByteBuffer pairs = ByteBuffer.wrap(head.bytes(2)); pairs.hasRemaining(); ) {
            flags.put(pairs.getLong(), pairs.get());
        }
        Links truth = flags.isEmpty()
                ? new Links(trueHead, Map.of())
                : snapshots.links(half.user(), half.side(), flags.keySet());
        boolean same = truth.head().equals(new Head(head.number(0), head.number(1)))
                && flags.entrySet().stream()
                        .allMatch(pair -> pair.getValue()
                                == truth.byOther()
                                        .getOrDefault(pair.getKey(), Link.NONE)
                                        .flags());
        return same ? Optional.empty() : Optional.of(truth.head());
    }

    @Override
    public void repair(List<Half> keys) {
        for (Half half : keys) {
            scripts.command(
                    routes.topology().view().nodeOf(half.user()),
                    redis -> redis.unlink(Keys.list(half), Keys.head(half), Keys.log(half)));
        }
    }
}
