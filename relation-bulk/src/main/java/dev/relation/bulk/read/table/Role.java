package dev.relation.bulk.read.table;

import java.util.Arrays;
import java.util.regex.Pattern;

/** What the name of a column says that it holds. The first role that fits is the one. */
enum Role {
    FROM(Role.PREFIX + "(from|source|src|follower|followedby|fan|subscriber|start|requester|blocker|blockedby|muter"
            + "|mutedby)" + Role.SUFFIX + "|(user|node|id)(id)?1(id)?"),
    TO(Role.PREFIX + "(to|target|dst|dest|destination|followee|followed|following|follows|other|end|requestee"
            + "|requested|blocked|blockee|muted|mutee)" + Role.SUFFIX + "|(user|node|id)(id)?2(id)?"),
    /** Either end, depending on the other name: beside {@code follower_id}, the user is the one followed. */
    USER("(user|account|member|profile)(id)?|uid"),
    KIND("kind"),
    SINCE("since|(follow(ed|ing)?|request(ed)?|block(ed)?|muted?)" + Role.WHEN),
    CREATED("(gmt|date|time)?(created?|creation|inserted|added)(" + Role.WHEN + ")?|ctime"),
    TIME("(unix|epoch)?(date|time|datetime|timestamp|ts|epoch|when)(utc|s|seconds|ms|millis)?"),
    /** Says whether the row counts at all, in a way that only its owner knows. */
    STATE(
            "(is)?(soft)?(del|deleted?|removed|unfollow(ed)?|cancell?ed|revoked|ended|(in)?active|pending|approved|accepted"
                    + "|confirmed)(flag|" + Role.WHEN + ")?|(follow|relation|relationship|request)?(status|state)"),
    /** Never a time, however large its numbers. */
    NUMBER(".*(weight|rating|score|value|count|amount|strength|rank|id)s?|w"),
    UNKNOWN(".*");

    private static final String PREFIX = "(user|account|node|id|uid|userid)?";
    private static final String SUFFIX = "s?(user|account|member|profile|node|vertex)?(u?id)?";
    private static final String WHEN = "(at|on|since|date|time|datetime|timestamp|ts)(utc|ms|millis)?";

    @SuppressWarnings("ImmutableEnumChecker") // a Pattern is immutable
    private final Pattern names;

    Role(String names) {
        this.names = Pattern.compile(names);
    }

    static Role of(String plainName) {
        return Arrays.stream(values())
                .filter(role -> role.names.matcher(plainName).matches())
                .findFirst()
                .orElse(UNKNOWN);
    }
}
