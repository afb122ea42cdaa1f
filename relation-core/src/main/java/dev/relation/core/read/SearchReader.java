package dev.relation.core.read;

import static java.util.stream.Collectors.toMap;

import dev.relation.core.consistency.Progress;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.Source;
import dev.relation.core.store.search.Hits;
import dev.relation.core.store.search.SearchIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches a list by name. No other store can stand in for the index. */
public final class SearchReader {
    /** The names in any list come from every shard. */
    private static final List<Read.Part> EVERYONE = List.of(new Read.Part(0, Side.IN));

    private final Freshness freshness;
    private final GraphReader graph;

    private final @Nullable SearchIndex index;

    public SearchReader(Freshness freshness, GraphReader graph, @Nullable SearchIndex index) {
        this.freshness = freshness;
        this.graph = graph;

        this.index = index;
    }

    public Answer<Hits> find(long user, Side side, String text, PageRequest request, Token token) {
        if (index == null) {
            throw RefusedException.unavailable("Search is switched off: relation.search.url is not set");
        }
        if (freshness.of(Source.SEARCH, EVERYONE).isEmpty()) {
            throw RefusedException.unavailable("The search index is not answering, or is being rebuilt");
        }
        Progress progress = freshness.require(Source.SEARCH, EVERYONE, token);
        List<Answer<Page>> pages = side == Side.OUT ? following(user, token) : List.of();
        List<SearchIndex.Hit> found =
                side == Side.OUT ? index.among(times(pages), text, request) : index.followersOf(user, text, request);
        var answer = new Answer<>(Hits.of(user, side, found, request), Source.SEARCH, freshness.label(progress.asOf()));
        return Answer.of(
                answer.value(),
                Stream.<Answer<?>>concat(Stream.of(answer), pages.stream()).toList());
    }

    /** A following list is bounded, so it goes to the index with the question, and users with no name need no entry. */
    private List<Answer<Page>> following(long user, Token token) {
        List<Answer<Page>> pages = new ArrayList<>();
        for (Optional<Entry> after = Optional.of(Entry.TOP);
                after.isPresent();
                after = pages.getLast().value().next()) {
            if ((pages.size() + 1) * PageRequest.MAX_LIMIT > SearchIndex.MAX_CANDIDATES) {
                throw new RefusedException(
                        Refusal.TOO_LARGE,
                        "A following list of over " + pages.size() * PageRequest.MAX_LIMIT + " cannot be searched");
            }
            var request = new PageRequest(after.get(), PageRequest.MAX_LIMIT);
            pages.add(graph.list(user, ListKind.FOLLOWING, request, new Consistency(token, null)));
        }
        return pages;
    }

    private static Map<Long, Long> times(List<Answer<Page>> pages) {
        return pages.stream()
                .flatMap(page -> page.value().items().stream())
                .collect(toMap(Entry::userId, Entry::since, Math::max));
    }
}
