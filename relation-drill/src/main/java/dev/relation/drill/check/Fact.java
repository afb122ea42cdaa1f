package dev.relation.drill.check;

import dev.relation.drill.history.Question;
import dev.relation.drill.history.Value;
import dev.relation.drill.history.Write;
import java.util.List;
import java.util.Optional;

/** That a cell has a value. */
record Fact(Cell cell, Value value) {
    /** What a write says that it did, unless it is a write to an account. */
    static Optional<Fact> madeBy(Write write) {
        long user = write.command().user();
        long other = write.command().other();
        return Optional.ofNullable(
                switch (write.command().action()) {
                    case FOLLOW ->
                        new Fact(Cell.follow(user, other), write.requested() ? Value.REQUESTED : Value.HOLDS);
                    case UNFOLLOW -> new Fact(Cell.follow(user, other), Value.NONE);
                    case ACCEPT -> new Fact(Cell.follow(other, user), Value.HOLDS);
                    case REMOVE_FOLLOWER -> new Fact(Cell.follow(other, user), Value.NONE);
                    case BLOCK -> new Fact(Cell.block(user, other), Value.HOLDS);
                    case UNBLOCK -> new Fact(Cell.block(user, other), Value.NONE);
                    case MUTE -> new Fact(Cell.mute(user, other), Value.HOLDS);
                    case UNMUTE -> new Fact(Cell.mute(user, other), Value.NONE);
                    case GO_PRIVATE, GO_PUBLIC, RENAME, ERASE -> null;
                });
    }

    /** What must be true for a list to hold this entry. */
    static List<Fact> behind(Question.Walk list, long entry) {
        var followed = new Fact(Cell.follow(list.user(), entry), Value.HOLDS);
        return switch (list.kind()) {
            case FOLLOWING -> List.of(followed);
            case FOLLOWERS -> List.of(new Fact(Cell.follow(entry, list.user()), Value.HOLDS));
            case REQUESTED -> List.of(new Fact(Cell.follow(list.user(), entry), Value.REQUESTED));
            case REQUESTS -> List.of(new Fact(Cell.follow(entry, list.user()), Value.REQUESTED));
            case BLOCKING -> List.of(new Fact(Cell.block(list.user(), entry), Value.HOLDS));
            case MUTING -> List.of(new Fact(Cell.mute(list.user(), entry), Value.HOLDS));
            case MUTUALS, KNOWN_FOLLOWERS -> List.of(followed, new Fact(Cell.follow(entry, list.other()), Value.HOLDS));
            case COMMON_FOLLOWING -> List.of(followed, new Fact(Cell.follow(list.other(), entry), Value.HOLDS));
        };
    }

    @Override
    public String toString() {
        return cell + " is " + value;
    }
}
