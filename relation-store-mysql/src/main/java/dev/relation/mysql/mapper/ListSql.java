package dev.relation.mysql.mapper;

import dev.relation.core.paging.ListKind;

/** Where the rows of one kind of list are, and which of their times orders it. */
public record ListSql(SideSql side, String index, String member, String since) {
    public static ListSql of(ListKind kind) {
        SideSql side = SideSql.of(kind.side());
        return switch (kind) {
            case FOLLOWING, FOLLOWERS -> new ListSql(side, "newest", "state = 2", "since");
            case REQUESTED, REQUESTS -> new ListSql(side, "newest", "state = 1", "since");
            case BLOCKING -> new ListSql(side, "PRIMARY", "blocking", "blocking_since");
            case MUTING -> new ListSql(side, "PRIMARY", "muting", "muting_since");
        };
    }
}
