package dev.relation.core.read.suggest;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Relationship;
import dev.relation.core.guard.Futures;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.read.Answer;
import dev.relation.core.read.Consistency;
import dev.relation.core.read.GraphReader;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.count.Counts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Ranks those whom a user's friends follow, and fills up with popular accounts. A friend is someone the user follows. */
public final class Suggester {
    /** The newest friends, whose lists are read. */
    private static final PageRequest FRIENDS = new PageRequest(Entry.TOP, 200);

    /** What is read of each. Memory holds this much even of a long list, so none is loaded in full. */
    private static final PageRequest THEIR_FOLLOWS = new PageRequest(Entry.TOP, 100);

    /** The weightiest candidates, among whom strangers are sought. */
    private static final int MAX_CANDIDATES = 2000;

    /** The strangers whose followers are counted, and whom the truth may be asked about. */
    private static final int SHORTLIST = 200;

    /** The truth is asked about this many more than are needed, so that one round is usually enough. */
    private static final int SPARE = 20;

    /** Lists are read side by side so that their misses share statements, but a thread costs more than a hit. */
    private static final int LISTS_PER_THREAD = 8;

    private static final Duration LISTS_PATIENCE = Duration.ofSeconds(10);

    private record Scored(double score, Suggestion suggestion) {}

    private final SlotMap slots;
    private final GraphReader graph;
    private final Prospects truth;
    private final Popular popular;

    public Suggester(SlotMap slots, GraphReader graph, Prospects truth, Popular popular) {
        this.slots = slots;
        this.graph = graph;
        this.truth = truth;
        this.popular = popular;
    }

    /** It tells {@code admit} how many lists it is about to read, which may refuse. */
    public Answer<Offer> suggest(long user, int limit, Consistency consistency, IntConsumer admit) {
        return new Search(user, consistency).run(limit, admit);
    }

    /** One request, which is as stale as the stalest of its reads. */
    private final class Search {
        private final long user;
        private final Consistency consistency;
        private final Screen screen;
        private final List<Answer<?>> parts = new ArrayList<>();

        Search(long user, Consistency consistency) {
            this.user = user;
            this.consistency = consistency;
            screen = new Screen(slots, truth, user);
        }

        Answer<Offer> run(int limit, IntConsumer admit) {
            List<Entry> followed = noted(following(user, FRIENDS)).items();
            admit.accept(followed.size());
            List<Long> friends = screen.friends(Lists.transform(followed, Entry::userId));
            List<Suggestion> items = new ArrayList<>(best(Candidate.among(listsOf(friends), MAX_CANDIDATES), limit));
            boolean lacksPopular = false;
            if (items.size() < limit) {
                Set<Long> offered = items.stream().map(Suggestion::userId).collect(toSet());
                Popular.Accounts accounts = popular.accounts();
                lacksPopular = accounts.isPartial();
                List<Candidate> more = accounts.users().stream()
                        .filter(other -> !offered.contains(other))
                        .map(Candidate::new)
                        .toList();
                items.addAll(best(more, limit - items.size()));
            }
            return Answer.of(new Offer(List.copyOf(items), lacksPopular || screen.isPartial()), parts);
        }

        private Map<Long, List<Entry>> listsOf(List<Long> friends) {
            long deadline = System.nanoTime() + LISTS_PATIENCE.toNanos();
            var reads = Lists.partition(friends, LISTS_PER_THREAD).stream()
                    .map(some -> Futures.start(() -> some.stream()
                            .map(friend -> following(friend, THEIR_FOLLOWS))
                            .toList()))
                    .toList();
            Map<Long, List<Entry>> lists = new LinkedHashMap<>();
            for (var read : reads) {
                for (Answer<Page> page :
                        Futures.await(read, Duration.ofNanos(deadline - System.nanoTime()), "Reading the lists")) {
                    lists.put(friends.get(lists.size()), noted(page).items());
                }
            }
            return lists;
        }

        private List<Suggestion> best(List<Candidate> candidates, int limit) {
            List<Suggestion> passed = new ArrayList<>();
            for (List<Suggestion> some : Lists.partition(ranked(shortlist(candidates)), limit + SPARE)) {
                Set<Long> allowed = Set.copyOf(screen.strangers(Lists.transform(some, Suggestion::userId)));
                some.stream().filter(each -> allowed.contains(each.userId())).forEach(passed::add);
                if (passed.size() >= limit) {
                    return passed.subList(0, limit);
                }
            }
            return passed;
        }

        /** The best candidates are often followed already. A copy may rule those out, which spares the truth. */
        private List<Candidate> shortlist(List<Candidate> candidates) {
            List<Candidate> others = candidates.stream()
                    .filter(each -> each.user() != user && screen.canDecide(each.user()))
                    .toList();
            List<Candidate> strangers = new ArrayList<>();
            for (List<Candidate> some : Lists.partition(others, GraphReader.MAX_IDS)) {
                List<Relationship> known =
                        noted(graph.relationships(user, Lists.transform(some, Candidate::user), consistency));
                IntStream.range(0, some.size())
                        .filter(i -> isStranger(known.get(i)))
                        .forEach(i -> strangers.add(some.get(i)));
                if (strangers.size() >= SHORTLIST) {
                    return strangers.subList(0, SHORTLIST);
                }
            }
            return strangers;
        }

        private List<Suggestion> ranked(List<Candidate> shortlist) {
            List<Counts> counts = noted(graph.counts(Lists.transform(shortlist, Candidate::user), consistency));
            return IntStream.range(0, shortlist.size())
                    .mapToObj(i -> scored(shortlist.get(i), counts.get(i).followers()))
                    .sorted(Comparator.comparingDouble(Scored::score)
                            .thenComparingLong(each -> each.suggestion().userId())
                            .reversed())
                    .map(Scored::suggestion)
                    .toList();
        }

        private Answer<Page> following(long owner, PageRequest request) {
            return graph.list(owner, ListKind.FOLLOWING, request, consistency);
        }

        private <T> T noted(Answer<T> part) {
            parts.add(part);
            return part.value();
        }
    }

    private static Scored scored(Candidate candidate, long followers) {
        return new Scored(candidate.score(followers), candidate.toSuggestion(followers));
    }

    private static boolean isStranger(Relationship with) {
        return !(with.following() || with.requested() || with.blocking() || with.blockedBy() || with.muting());
    }
}
