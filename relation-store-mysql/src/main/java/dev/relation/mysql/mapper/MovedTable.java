package dev.relation.mysql.mapper;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables whose rows go where their user goes, in the order in which a move copies them. */
public enum MovedTable {
    /** Every shard has all of this one, so it is copied whole and never deleted from. */
    ERASED("user_id", "", ""),
    ACCOUNT("user_id", "", "sequence, following, requested, is_private"),
    FOLLOWER_COUNT("user_id", "", "followers, sequence, follows_anyone"),
    PERSON("user_id", "", "erased_at, name"),
    JOB("user_id", "", "kind, generation"),
    FOLLOWING("from_id", "to_id", EdgeMapper.FOLLOWING),
    FOLLOWER("to_id", "from_id", EdgeMapper.FOLLOWER);

    private final String user;
    private final String other;
    private final String columns;

    MovedTable(String user, String other, String rest) {
        this.user = user;
        this.other = other;
        columns = Stream.of(user, other, rest).filter(part -> !part.isEmpty()).collect(Collectors.joining(", "));
    }

    public String table() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String user() {
        return user;
    }

    /** The second column of the key, for a table that {@linkplain #hasPairs has pairs}. */
    public String other() {
        return other;
    }

    public boolean hasPairs() {
        return !other.isEmpty();
    }

    /** They begin with the key. */
    public String columns() {
        return columns;
    }

    /** Whether the last column is text. */
    public boolean endsInText() {
        return this == PERSON;
    }

    /** Each column but a text as a number, which an ENUM takes back too. */
    public String numbers() {
        return columns.replace(",", " + 0,") + (endsInText() ? "" : " + 0");
    }
}
