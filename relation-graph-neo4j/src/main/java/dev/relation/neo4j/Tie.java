package dev.relation.neo4j;

import dev.relation.core.edge.Link;
import dev.relation.core.paging.ListKind;
import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** A type of relationship between two users. Each has its time, and repeats both users' ids for its indexes. */
enum Tie {
    FOLLOW("Follow"),
    REQUEST("Request"),
    BLOCK("Block"),
    MUTE("Mute");

    /** The type expression that matches them all. */
    static final String ANY = Arrays.stream(values()).map(Tie::type).collect(Collectors.joining("|"));

    private final String type;

    Tie(String type) {
        this.type = type;
    }

    static Tie ofType(String type) {
        return valueOf(type.toUpperCase(Locale.ROOT));
    }

    static Tie listedIn(ListKind kind) {
        return switch (kind) {
            case FOLLOWING, FOLLOWERS -> FOLLOW;
            case REQUESTED, REQUESTS -> REQUEST;
            case BLOCKING -> BLOCK;
            case MUTING -> MUTE;
        };
    }

    String type() {
        return type;
    }

    String timeProperty() {
        return type.toLowerCase(Locale.ROOT) + "_time";
    }

    /** When this began, if the link has it. */
    OptionalLong since(Link link) {
        return switch (this) {
            case FOLLOW -> timeIf(link.following(), link.since());
            case REQUEST -> timeIf(link.requested(), link.since());
            case BLOCK -> timeIf(link.blocking(), link.blockingSince());
            case MUTE -> timeIf(link.muting(), link.mutingSince());
        };
    }

    private static OptionalLong timeIf(boolean holds, long since) {
        return holds ? OptionalLong.of(since) : OptionalLong.empty();
    }
}
