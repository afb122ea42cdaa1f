package dev.relation.core.read;

import dev.relation.core.consistency.Progress;
import dev.relation.core.consistency.Token;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.paging.Partition;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Source;
import dev.relation.core.store.Tables;
import java.util.List;

/** Reads whole lists from MySQL, a page at a time, past every cache. */
public final class ListStreams {
    private final SlotMap slots;
    private final Tables tables;
    private final Freshness freshness;

    public ListStreams(SlotMap slots, Tables tables, Freshness freshness) {
        this.slots = slots;
        this.tables = tables;
        this.freshness = freshness;
    }

    public Answer<Page> page(long user, ListKind kind, Entry after, Partition partition, Token token) {
        slots.settle();
        Progress progress =
                freshness.require(Source.MYSQL, List.of(new Read.Part(slots.shardOf(user), kind.side())), token);
        Page page = tables.stream(user, kind, new PageRequest(after, PageRequest.MAX_LIMIT), partition);
        return new Answer<>(page, Source.MYSQL, freshness.label(progress.asOf()));
    }
}
