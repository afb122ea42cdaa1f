package dev.relation.core.paging;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Part of a list.
 *
 * @param more whether another page follows, in which case this one is full
 * @param total the length of the whole list, which only intersections give
 */
public record Page(List<Entry> items, boolean more, OptionalLong total) {
    /** Makes a page of the up to {@link PageRequest#fetchSize()} entries that a store read. */
    public static Page of(List<Entry> fetched, PageRequest request) {
        boolean more = fetched.size() > request.limit();
        return new Page(Entries.of(more ? fetched.subList(0, request.limit()) : fetched), more, OptionalLong.empty());
    }

    /** The page of a whole list, with its total. */
    public static Page within(List<Entry> all, PageRequest request) {
        return of(
                        all.stream()
                                .filter(entry -> entry.isAfter(request.after()))
                                .limit(request.fetchSize())
                                .toList(),
                        request)
                .withTotal(all.size());
    }

    /** Every page of a list, each read only when the stream reaches it. */
    public static Stream<Page> walk(Function<PageRequest, Page> read) {
        return Stream.iterate(
                        Optional.of(read.apply(new PageRequest(Entry.TOP, PageRequest.MAX_LIMIT))),
                        Optional::isPresent,
                        page -> page.flatMap(Page::next)
                                .map(after -> read.apply(new PageRequest(after, PageRequest.MAX_LIMIT))))
                .map(Optional::orElseThrow);
    }

    public Page withTotal(long length) {
        return new Page(items, more, OptionalLong.of(length));
    }

    /** Where the next page starts. */
    public Optional<Entry> next() {
        return more ? Optional.of(items.getLast()) : Optional.empty();
    }

    public Optional<String> nextCursor() {
        return next().map(Entry::toCursor);
    }
}
