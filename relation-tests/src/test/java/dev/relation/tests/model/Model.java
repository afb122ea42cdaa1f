package dev.relation.tests.model;

import dev.relation.client.Action;
import dev.relation.client.Counts;
import dev.relation.client.Relationship;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/** The rules as the API's documentation states them, on four maps. It shares no code with the service. */
final class Model {
    record Arrow(long from, long to) {
        Arrow back() {
            return new Arrow(to, from);
        }
    }

    /** Each gives the step at which the arrow began. */
    private final Map<Arrow, Integer> follows = new HashMap<>();

    private final Map<Arrow, Integer> requests = new HashMap<>();
    private final Map<Arrow, Integer> blocks = new HashMap<>();
    private final Map<Arrow, Integer> mutes = new HashMap<>();
    private final Set<Long> privates = new HashSet<>();
    private final Set<Long> erased = new HashSet<>();

    /** Arrows whose version has moved since a command last reported it. */
    private final Set<Arrow> moved = new HashSet<>();

    private int step;

    void beginStep(int number) {
        step = number;
    }

    static Arrow arrowOf(Action action, long user, long other) {
        return action == Action.ACCEPT || action == Action.REMOVE_FOLLOWER
                ? new Arrow(other, user)
                : new Arrow(user, other);
    }

    /**
     * Returns whether anything changed.
     *
     * @param conditional whether the command names the version that was last reported for its arrow
     */
    boolean apply(Action action, long user, long other, boolean conditional) {
        Arrow arrow = arrowOf(action, user, other);
        refuseIf(user == other, "self");
        refuseIf(action == Action.FOLLOW && blocks.containsKey(arrow.back()), "blocked");
        refuseIf(conditional && moved.contains(arrow), "version_conflict");
        boolean adds =
                Set.of(Action.FOLLOW, Action.ACCEPT, Action.BLOCK, Action.MUTE).contains(action);
        refuseIf(adds && (isErased(user) || isErased(other)), "erased");
        boolean changed = switch (action) {
            case FOLLOW -> follow(arrow);
            case UNFOLLOW, REMOVE_FOLLOWER -> end(arrow);
            case ACCEPT -> accept(arrow);
            case BLOCK -> block(arrow);
            case UNBLOCK -> blocks.remove(arrow) != null;
            case MUTE -> mutes.putIfAbsent(arrow, step) == null;
            case UNMUTE -> mutes.remove(arrow) != null;
        };
        moved.remove(arrow);
        if (changed && (action == Action.BLOCK || action == Action.UNBLOCK)) {
            moved.add(arrow.back());
        }
        return changed;
    }

    boolean setPrivate(long user, boolean isPrivate) {
        refuseIf(isErased(user), "erased");
        if (isPrivate) {
            privates.add(user);
            return true;
        }
        privates.remove(user);
        for (Arrow request : List.copyOf(requests.keySet())) {
            if (request.to() == user && accept(request)) {
                moved.add(request);
            }
        }
        return true;
    }

    void erase(long user) {
        erased.add(user);
        privates.remove(user);
        for (Map<Arrow, Integer> arrows : List.of(follows, requests, blocks, mutes)) {
            arrows.keySet().removeIf(arrow -> arrow.from() == user || arrow.to() == user);
        }
    }

    boolean isErased(long user) {
        return erased.contains(user);
    }

    Relationship relationship(long user, long other) {
        Arrow out = new Arrow(user, other);
        return new Relationship(
                other,
                follows.containsKey(out),
                follows.containsKey(out.back()),
                requests.containsKey(out),
                requests.containsKey(out.back()),
                blocks.containsKey(out),
                blocks.containsKey(out.back()),
                mutes.containsKey(out));
    }

    Counts counts(long user) {
        return new Counts(user, from(follows, user).size(), to(follows, user).size());
    }

    /** Who is in the list, each with the step at which they entered it. */
    Map<Long, Integer> list(Listing listing, long user, long other) {
        return switch (listing) {
            case FOLLOWING -> from(follows, user);
            case FOLLOWERS -> to(follows, user);
            case REQUESTED -> from(requests, user);
            case REQUESTS -> to(requests, user);
            case BLOCKING -> from(blocks, user);
            case MUTING -> from(mutes, user);
            case MUTUALS -> followedIf(user, them -> follows.containsKey(new Arrow(them, user)));
            case COMMON_FOLLOWING -> followedIf(user, them -> follows.containsKey(new Arrow(other, them)));
            case KNOWN_FOLLOWERS -> followedIf(user, them -> follows.containsKey(new Arrow(them, other)));
        };
    }

    boolean mayRead(long viewer, Listing listing, long user, long other) {
        return switch (listing) {
            case FOLLOWING, FOLLOWERS, MUTUALS -> maySeeFollows(viewer, user);
            case COMMON_FOLLOWING, KNOWN_FOLLOWERS -> maySeeFollows(viewer, user) && maySeeFollows(viewer, other);
            case REQUESTS, REQUESTED, BLOCKING, MUTING -> viewer == user;
        };
    }

    boolean maySeeFollows(long viewer, long owner) {
        Arrow arrow = new Arrow(viewer, owner);
        return viewer == owner
                || (!blocks.containsKey(arrow.back()) && (!privates.contains(owner) || follows.containsKey(arrow)));
    }

    private boolean follow(Arrow arrow) {
        refuseIf(blocks.containsKey(arrow), "blocked");
        return !follows.containsKey(arrow)
                && (privates.contains(arrow.to()) ? requests : follows).putIfAbsent(arrow, step) == null;
    }

    private boolean end(Arrow arrow) {
        return follows.remove(arrow) != null || requests.remove(arrow) != null;
    }

    private boolean accept(Arrow arrow) {
        refuseIf(requests.remove(arrow) == null && !follows.containsKey(arrow), "no_request");
        return follows.putIfAbsent(arrow, step) == null;
    }

    private boolean block(Arrow arrow) {
        end(arrow);
        end(arrow.back());
        return blocks.putIfAbsent(arrow, step) == null;
    }

    private Map<Long, Integer> followedIf(long user, LongPredicate test) {
        Map<Long, Integer> followed = from(follows, user);
        followed.keySet().removeIf(them -> !test.test(them));
        return followed;
    }

    private static Map<Long, Integer> from(Map<Arrow, Integer> arrows, long user) {
        Map<Long, Integer> ends = new TreeMap<>();
        arrows.forEach((arrow, began) -> {
            if (arrow.from() == user) {
                ends.put(arrow.to(), began);
            }
        });
        return ends;
    }

    private static Map<Long, Integer> to(Map<Arrow, Integer> arrows, long user) {
        Map<Arrow, Integer> turned = new HashMap<>();
        arrows.forEach((arrow, began) -> turned.put(arrow.back(), began));
        return from(turned, user);
    }

    private static void refuseIf(boolean condition, String code) {
        if (condition) {
            throw new Refused(code);
        }
    }
}
