package dev.relation.redis;

import dev.relation.core.edge.Half;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.store.Snapshots;
import dev.relation.core.store.Snapshots.Prefix;
import dev.relation.redis.Lookup.Hit;
import dev.relation.redis.Lookup.Miss;
import java.util.List;
import java.util.Optional;

/** Reads pages from the ZSETs, and fills them. */
record Pages(Scripts scripts, Fills fills, Routes routes, Snapshots snapshots, RedisSettings settings) {

    private record Wanted(Half half, int length) {}

    /** Nothing, if the page reaches past the cap. */
    Optional<Page> read(Half half, PageRequest request) {
        return fills.read(() -> look(half, request));
    }

    private Lookup<Optional<Page>> look(Half half, PageRequest request) {
        Route route = routes.require(half.user());
        Reply reply = scripts.run(Script.READ_PAGE.call(
                route,
                List.of(Keys.list(half), Keys.log(half)),
                List.of(
                        Wire.members(List.of(request.after())),
                        Wire.number(request.fetchSize()),
                        Wire.number(settings.listCap()))));
        return switch (reply.text(0)) {
            case "hit" -> new Hit<>(Optional.of(Page.of(Wire.entries(reply.bytes(1)), request)));
            case "beyond" -> new Hit<>(Optional.empty());
            default -> {
                Wanted wanted = new Wanted(half, lengthFor(request));
                yield new Miss<Prefix, Optional<Page>>(
                        wanted, () -> fill(wanted, route, reply.bytes(1)), prefix -> pageOf(prefix, request));
            }
        };
    }

    private int lengthFor(PageRequest request) {
        return Prefix.shortServes(request) ? Math.min(Prefix.SHORT, settings.listCap()) : settings.listCap();
    }

    private Prefix fill(Wanted wanted, Route route, byte[] marker) {
        Half half = wanted.half();
        Prefix prefix = snapshots.newest(half.user(), half.side(), wanted.length());
        String part = wanted.length() < settings.listCap() ? "short" : "capped";
        scripts.offer(List.of(Script.STORE_LIST.call(
                route,
                List.of(Keys.list(half), Keys.log(half)),
                List.of(
                        marker,
                        Wire.number(settings.jitteredTtlMillis()),
                        Wire.number(prefix.head().sequence()),
                        Wire.text(prefix.isWhole() ? "whole" : part),
                        Wire.members(prefix.entries()),
                        Wire.number(settings.listCap())))));
        return prefix;
    }

    private static Optional<Page> pageOf(Prefix prefix, PageRequest request) {
        List<Entry> fetched = prefix.entries().stream()
                .filter(entry -> entry.isAfter(request.after()))
                .limit(request.fetchSize())
                .toList();
        return fetched.size() == request.fetchSize() || prefix.isWhole()
                ? Optional.of(Page.of(fetched, request))
                : Optional.empty();
    }
}
