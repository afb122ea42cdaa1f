package dev.relation.mysql.mapper;

import dev.relation.core.read.suggest.Prospects;
import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Stats;
import dev.relation.core.store.count.Tally;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.mapping.StatementType;

/** The tables {@code follower_count} and {@code totals}, and the counts in {@code account}. */
public interface CountMapper {
    /** What rows of {@code follower_count} add to the totals, as {@link Tally#share} has it for one. */
    String SUMS = "COALESCE(SUM(followers > 0 OR follows_anyone), 0) AS users, COALESCE(SUM(followers), 0) AS follows";

    String TALLY = """
            SELECT k.id, COALESCE(a.following, 0) AS following, COALESCE(c.followers, 0) AS followers,
              COALESCE(c.sequence, 0) AS sequence, COALESCE(c.follows_anyone, 0) AS follows_anyone
            """;
    String OF_USERS = """
             FROM (VALUES ${users}) AS k (id)
            LEFT JOIN account a ON a.user_id = k.id LEFT JOIN follower_count c ON c.user_id = k.id
            """;

    record HeadRow(long userId, long sequence, long count) {}

    record RecountRow(
            long userId,
            long following,
            long followers,
            long sequence,
            boolean followsAnyone,
            long requested,
            long version,
            long followingRows,
            long requestedRows,
            long followerRows) {
        public CountLedger.Recount toRecount() {
            var tally = new Tally(userId, following, followers, sequence, followsAnyone);
            return new CountLedger.Recount(tally, requested, version, followingRows, requestedRows, followerRows);
        }
    }

    @Select("SELECT user_id, sequence, ${side.count()} FROM ${side.heads()} WHERE user_id IN (${users})")
    @Options(statementType = StatementType.STATEMENT)
    List<HeadRow> heads(SideSql side, Tuples users);

    @Select(TALLY + OF_USERS)
    @Options(statementType = StatementType.STATEMENT)
    List<Tally> tallies(@Param("users") Tuples users);

    @Select(TALLY + """
            , COALESCE(a.requested, 0) AS requested, COALESCE(a.sequence, 0) AS version,
              (SELECT COUNT(*) FROM following WHERE from_id = k.id AND state = 2) AS following_rows,
              (SELECT COUNT(*) FROM following WHERE from_id = k.id AND state = 1) AS requested_rows,
              (SELECT COUNT(*) FROM follower WHERE to_id = k.id AND state = 2) AS follower_rows
            """ + OF_USERS)
    List<RecountRow> recount(@Param("users") Tuples users);

    @Insert("""
            INSERT INTO follower_count (user_id, followers, sequence, follows_anyone) VALUES ${rows} AS new
            ON DUPLICATE KEY UPDATE
              followers = new.followers, sequence = new.sequence, follows_anyone = new.follows_anyone
            """)
    @Options(statementType = StatementType.STATEMENT)
    void save(@Param("rows") Tuples rows);

    @Select("""
            (SELECT user_id FROM account WHERE user_id > #{after} ORDER BY 1 LIMIT #{limit})
            UNION (SELECT user_id FROM follower_count WHERE user_id > #{after} ORDER BY 1 LIMIT #{limit})
            UNION (SELECT DISTINCT to_id FROM follower WHERE to_id > #{after} ORDER BY 1 LIMIT #{limit})
            ORDER BY 1 LIMIT #{limit}
            """)
    List<Long> users(long after, int limit);

    @Select("""
            SELECT user_id, followers FROM follower_count WHERE followers > 0
            ORDER BY followers DESC, user_id DESC LIMIT #{limit}
            """)
    List<Prospects.Followed> mostFollowed(int limit);

    /** Puts the row back if someone has emptied the table. */
    @Insert("INSERT INTO totals VALUES (1, 0, 0) ON DUPLICATE KEY UPDATE id = id")
    void lockTotals();

    /** Nothing, unless the slot map is at this version. */
    @Select(
            "SELECT COALESCE(users, 0) AS users, COALESCE(follows, 0) AS follows FROM shard_identity LEFT JOIN totals ON TRUE WHERE version = #{version}")
    Optional<Stats> totals(long version);

    @Select("SELECT " + SUMS + " FROM follower_count WHERE user_id IN (${users})")
    Stats share(@Param("users") Tuples users);

    @Select("SELECT COALESCE(t.users, 0) - s.users AS users, COALESCE(t.follows, 0) - s.follows AS follows"
            + " FROM (SELECT " + SUMS + " FROM follower_count) s LEFT JOIN totals t ON TRUE")
    Stats excess();

    @Update("UPDATE totals SET users = users + #{users}, follows = follows + #{follows}")
    void addToTotals(Stats added);
}
