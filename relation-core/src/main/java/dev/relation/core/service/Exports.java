package dev.relation.core.service;

import dev.relation.core.access.Policy;
import dev.relation.core.access.Quotas;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.Partition;
import dev.relation.core.read.Answer;
import dev.relation.core.read.ListStreams;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.search.People;
import dev.relation.core.write.Truth;
import java.util.function.Function;
import java.util.stream.Stream;

/** Whole lists, for feed fan-out and for a user's own download. Each page is read only when it is asked for. */
public final class Exports {
    /** How many requests a download counts as. */
    private static final int DOWNLOAD_COST = 100;

    /** All that is kept of a user. {@code lists} reads each of their lists in full. */
    public record Download(String name, boolean isPrivate, Function<ListKind, Stream<Entry>> lists) {}

    private final ListStreams lists;
    private final People people;
    private final Truth truth;
    private final Policy policy;
    private final Quotas quotas;

    public Exports(ListStreams lists, People people, Truth truth, Policy policy, Quotas quotas) {
        this.lists = lists;
        this.people = people;
        this.truth = truth;
        this.policy = policy;
        this.quotas = quotas;
    }

    /**
     * Up to 1,000 followers in one partition, after a place. Call it again with the page's {@link Page#next()} for the
     * rest. Access is decided for each page.
     */
    public Answer<Page> followers(Call call, long user, Entry after, Partition partition) {
        quotas.admit(call.caller(), partition.count());
        policy.requireFollows(call.caller(), user);
        return lists.page(user, ListKind.FOLLOWERS, after, partition, call.token());
    }

    public Download download(Call call, long user) {
        var lists = lists(call, user);
        return new Download(people.nameOf(user), truth.isPrivate(user), lists);
    }

    /** The lists of a download. The call is checked at once, before any of them is read. */
    public Function<ListKind, Stream<Entry>> lists(Call call, long user) {
        quotas.admit(call.caller(), DOWNLOAD_COST);
        Policy.requireSelf(call.caller(), user);
        return kind -> Page.walk(
                        request -> fresh(lists.page(user, kind, request.after(), Partition.WHOLE, call.token())))
                .flatMap(page -> page.items().stream());
    }

    /** A download has no place for a label, and must not pass for complete. */
    private static Page fresh(Answer<Page> page) {
        if (page.staleMs().isPresent()) {
            throw RefusedException.unavailable("The follower table is behind");
        }
        return page.value();
    }
}
