package dev.relation.mysql.mapper;

import dev.relation.core.edge.Side;

/**
 * The names by which one statement serves both {@code following} and {@code follower}.
 *
 * @param marks the columns of the marks, which the mirror lacks
 * @param heads the table that holds each user's sequence number for this side
 * @param count the column of that table that holds the length of their list
 */
public record SideSql(String table, String owner, String other, String marks, String heads, String count) {
    private static final SideSql OUT =
            new SideSql("following", "from_id", "to_id", EdgeMapper.MARKS, "account", "following");
    private static final SideSql IN = new SideSql(
            "follower",
            "to_id",
            "from_id",
            "0 AS block_version, 0 AS blocked_by, 0 AS blocked_by_version, 0 AS undone",
            "follower_count",
            "followers");

    public static SideSql of(Side side) {
        return side == Side.OUT ? OUT : IN;
    }
}
