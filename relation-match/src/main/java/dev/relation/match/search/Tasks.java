package dev.relation.match.search;

import dev.relation.match.graph.Profile;
import dev.relation.match.pattern.Tie;
import java.io.Serializable;
import java.util.List;

/**
 * One task for each start user, busiest first, dealt round into shares that workers take one at a time. A user with too
 * much of the work gets several tasks, which each take a part of the first loop.
 *
 * @param parts how many tasks each of the busiest users has, where that is more than one
 */
public record Tasks(int users, List<Integer> parts, int shares) implements Serializable {
    private static final int SHARES_PER_WORKER = 64;
    private static final int LONGEST_RUN = 256;

    /** No task should be more than this part of a worker's load. */
    private static final int PARTS_PER_WORKER = 4;

    @FunctionalInterface
    public interface Action {
        /** Gives false to end the search. */
        boolean run(int user, int part, int parts);
    }

    public static Tasks whole(Profile graph, int workers) {
        return new Tasks(graph.users(), List.of(), workers * SHARES_PER_WORKER);
    }

    /**
     * A user's work is taken to grow with the square of their degree. Each part repeats what comes before the first loop,
     * so there are no more parts than workers.
     */
    public static Tasks split(Profile graph, int workers) {
        double most = graph.wedges(Tie.LINK, Tie.LINK) / workers / PARTS_PER_WORKER;
        List<Integer> parts = graph.busiest().stream()
                .map(degree -> Math.min(workers, (int) Math.ceil((double) degree * degree / most)))
                .takeWhile(count -> count > 1)
                .toList();
        return new Tasks(graph.users(), parts, workers * SHARES_PER_WORKER);
    }

    /** Gives false if the action did. */
    public boolean run(int share, Action action) {
        int task = 0;
        for (int heavy = 0; heavy < parts.size(); heavy++) {
            for (int part = 0; part < parts.get(heavy); part++) {
                if (task++ % shares == share && !action.run(users - 1 - heavy, part, parts.get(heavy))) {
                    return false;
                }
            }
        }
        int turn = Math.floorMod(share - task, shares);
        // The lighter the users, the more a share takes in a row, since their lists lie side by side in memory.
        for (int top = users - 1 - parts.size(), run = 1;
                top >= 0;
                top -= run * shares, run = Math.min(2 * run, LONGEST_RUN)) {
            for (int user = top - turn * run; user >= 0 && user > top - (turn + 1) * run; user--) {
                if (!action.run(user, 0, 1)) {
                    return false;
                }
            }
        }
        return true;
    }
}
