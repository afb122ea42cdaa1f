package dev.relation.bench.request;

import com.google.common.collect.Comparators;
import dev.relation.bench.graph.Direction;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.Lists;
import dev.relation.bench.graph.Lists.Entry;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What one side holds: the generated graph, which every answer must show, and the follows that this run has sent it,
 * which an answer may show.
 */
public final class Truth {
    private static final int FOLLOW_LIMIT = 10_000;
    private static final int LONG_LIST = 200;

    private record Owner(int user, Direction direction) {}

    private final Lists lists;
    private final Graph graph;
    private final LongSet added = new LongOpenHashSet();
    private final int[][] addedCounts;
    private final Map<Owner, List<Entry>> newestOfLongLists = new HashMap<>();

    public Truth(Lists lists) {
        this.lists = lists;
        this.graph = lists.graph();
        this.addedCounts = new int[2][graph.users()];
    }

    public Lists lists() {
        return lists;
    }

    public Graph graph() {
        return graph;
    }

    /** How many follows there are once all that were sent have been made. */
    public synchronized long follows() {
        return (long) graph.follows() + added.size();
    }

    /** Notes a follow that is about to be sent, unless it would change nothing or be refused. */
    synchronized boolean add(int follower, int followee) {
        if (follower == followee
                || mostCount(follower, Direction.FOLLOWING) >= FOLLOW_LIMIT
                || graph.follows(follower, followee)
                || !added.add(pair(follower, followee))) {
            return false;
        }
        addedCounts(Direction.FOLLOWING)[follower]++;
        addedCounts(Direction.FOLLOWERS)[followee]++;
        return true;
    }

    synchronized boolean wasAdded(int follower, int followee) {
        return added.contains(pair(follower, followee));
    }

    public boolean mayFollow(int follower, int followee) {
        return graph.follows(follower, followee) || wasAdded(follower, followee);
    }

    /** Whether an answer may say this of the pair. */
    boolean allows(int follower, int followee, boolean follows) {
        return follows ? mayFollow(follower, followee) : !graph.follows(follower, followee);
    }

    synchronized int addedCount(int user, Direction direction) {
        return addedCounts(direction)[user];
    }

    int mostCount(int user, Direction direction) {
        return lists.size(user, direction) + addedCount(user, direction);
    }

    /** The first page of a list as it was generated. */
    synchronized List<Entry> newest(int user, Direction direction) {
        var owner = new Owner(user, direction);
        return lists.size(user, direction) < LONG_LIST
                ? newest(owner)
                : newestOfLongLists.computeIfAbsent(owner, this::newest);
    }

    private List<Entry> newest(Owner owner) {
        return lists.entries(owner.user(), owner.direction())
                .collect(Comparators.least(Pages.SIZE, Comparator.<Entry>naturalOrder()));
    }

    private int[] addedCounts(Direction direction) {
        return addedCounts[direction == Direction.FOLLOWING ? 0 : 1];
    }

    private static long pair(int follower, int followee) {
        return ((long) follower << 32) | followee;
    }
}
