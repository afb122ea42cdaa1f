package dev.relation.server.grpc;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.read.Answer;
import dev.relation.v1.RelationProto;
import dev.relation.v1.RelationProto.ExportChunk;
import dev.relation.v1.RelationProto.FollowerChunk;
import java.util.Iterator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts whole lists into the messages of a stream. Nothing is read before its chunk is asked for. */
final class Chunking {
    private Chunking() {}

    static Iterator<FollowerChunk> followers(Entry start, Function<Entry, Answer<Page>> pageAfter) {
        return new AbstractIterator<>() {
            private Entry place = start;
            private boolean more = true;

            @Override
            protected @Nullable FollowerChunk computeNext() {
                if (!more) {
                    return endOfData();
                }
                Answer<Page> answer = pageAfter.apply(place);
                Page page = answer.value();
                more = page.more();
                place = page.items().isEmpty() ? place : page.items().getLast();
                return FollowerChunk.newBuilder()
                        .addAllItems(Replies.entries(page.items()))
                        .setCursor(place.toCursor())
                        .setOrigin(Replies.origin(answer))
                        .build();
            }
        };
    }

    static Iterator<ExportChunk> export(Function<ListKind, Stream<Entry>> lists) {
        // The iterator of a flatMap would buffer each list whole.
        return Iterators.concat(
                Iterators.transform(Iterators.forArray(ListKind.values()), kind -> export(kind, lists.apply(kind))));
    }

    private static Iterator<ExportChunk> export(ListKind kind, Stream<Entry> list) {
        return Iterators.transform(
                Iterators.partition(list.iterator(), PageRequest.MAX_LIMIT),
                entries -> ExportChunk.newBuilder()
                        .setKind(RelationProto.ListKind.valueOf("LIST_KIND_" + kind.name()))
                        .addAllItems(Replies.entries(entries))
                        .build());
    }
}
