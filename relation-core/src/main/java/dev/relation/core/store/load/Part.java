package dev.relation.core.store.load;

import dev.relation.core.refusal.RefusedException;
import java.util.Arrays;

/** What a load is sent in. Each part is rows of a fixed number of whole numbers, by ascending key. */
public enum Part {
    /** The follower, the followed, and the time. */
    FOLLOWING(3),
    /** The followed, the follower, and the time. */
    FOLLOWERS(3),
    /** The user, how many they follow, how many follow them, and 1 if they are private or else 0. */
    USERS(4);

    private final int width;

    Part(int width) {
        this.width = width;
    }

    public int width() {
        return width;
    }

    public static Part parse(String label) {
        return Arrays.stream(values())
                .filter(part -> part.name().equalsIgnoreCase(label))
                .findFirst()
                .orElseThrow(() -> RefusedException.invalid("part", "must be following, followers or users"));
    }
}
