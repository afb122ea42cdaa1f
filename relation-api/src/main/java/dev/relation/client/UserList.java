package dev.relation.client;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import java.util.Iterator;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A list of users, newest first. Nothing is read until it is walked, and each walk reads it anew. */
public final class UserList implements Iterable<Entry> {
    /** Most walks stop early, so the first page is a small one. */
    private static final int FIRST_PAGE = 100;

    private static final int LATER_PAGES = 1000;

    private final BiFunction<Integer, String, Page> pages;

    UserList(BiFunction<Integer, String, Page> pages) {
        this.pages = pages;
    }

    /** The first page, of 1 to 1,000 entries. */
    public Page page(int limit) {
        return page(limit, null);
    }

    /** The page at a {@link Page#nextCursor()}, or the first if there is none. */
    public Page page(int limit, @Nullable String cursor) {
        return pages.apply(limit, cursor == null ? "" : cursor);
    }

    /** Reads a page whenever the stream reaches one. It holds nothing open, and needs no closing. */
    public Stream<Entry> stream() {
        return Streams.stream(iterator());
    }

    @Override
    public Iterator<Entry> iterator() {
        return Iterators.concat(new AbstractIterator<Iterator<Entry>>() {
            private @Nullable Page last;

            @Override
            protected @Nullable Iterator<Entry> computeNext() {
                if (last != null && last.nextCursor().isEmpty()) {
                    return endOfData();
                }
                last = last == null
                        ? page(FIRST_PAGE)
                        : page(LATER_PAGES, last.nextCursor().orElseThrow());
                return last.items().iterator();
            }
        });
    }
}
