package dev.relation.mysql.mapper;

import dev.relation.core.write.rule.Account;
import java.util.List;
import java.util.Set;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.mapping.StatementType;

/** The tables {@code account} and {@code erased}. */
public interface AccountMapper {
    /** The flags of a pair's link; or, where both ids are the same, word that this user is private. */
    record StandingRow(long from, long to, int flags) {}

    @Select("SELECT from_id, to_id, " + SideMapper.FLAGS
            + " FROM following FORCE INDEX (PRIMARY) WHERE (from_id, to_id) IN (${pairs})"
            + " UNION ALL SELECT user_id, user_id, 0 FROM account WHERE user_id IN (${users}) AND is_private")
    @Options(statementType = StatementType.STATEMENT)
    List<StandingRow> standings(Tuples pairs, Tuples users);

    @Select("""
            SELECT from_id FROM following FORCE INDEX (PRIMARY) WHERE from_id IN (${others}) AND to_id = ${user} AND blocking
            UNION ALL SELECT user_id FROM erased WHERE user_id IN (${others})
            UNION ALL SELECT user_id FROM account WHERE NOT ${areFollowed} AND user_id IN (${others}) AND is_private
            """)
    @Options(statementType = StatementType.STATEMENT)
    Set<Long> closedTo(long user, Tuples others, boolean areFollowed);

    /** Leaves out the accounts that are missing, and those that are locked. */
    @Select("""
            SELECT user_id, sequence, following, requested FROM account FORCE INDEX (PRIMARY)
            WHERE user_id IN (${users}) FOR UPDATE SKIP LOCKED
            """)
    @Options(statementType = StatementType.STATEMENT)
    List<Account> lockFree(@Param("users") Tuples users);

    @Select("SELECT user_id FROM account WHERE user_id IN (${users})")
    Set<Long> existing(@Param("users") Tuples users);

    /** Give the ids in ascending order and commit at once: any other way of creating them can deadlock. */
    @Insert("INSERT INTO account (user_id) VALUES ${users} ON DUPLICATE KEY UPDATE user_id = user_id")
    void create(@Param("users") Tuples users);

    @Insert("""
            INSERT INTO account (user_id, sequence, following, requested) VALUES ${rows} AS new
            ON DUPLICATE KEY UPDATE sequence = new.sequence, following = new.following, requested = new.requested
            """)
    @Options(statementType = StatementType.STATEMENT)
    void save(@Param("rows") Tuples rows);

    @Select("SELECT user_id FROM account WHERE user_id IN (${users}) AND is_private")
    @Options(statementType = StatementType.STATEMENT)
    Set<Long> privateAmong(@Param("users") Tuples users);

    default boolean isPrivate(long user) {
        return privateAmong(Tuples.ids(List.of(user))).contains(user);
    }

    @Insert("""
            INSERT INTO account (user_id, is_private) VALUES (#{user}, #{isPrivate})
            ON DUPLICATE KEY UPDATE is_private = #{isPrivate}
            """)
    void setPrivate(long user, boolean isPrivate);

    @Update("UPDATE account SET is_private = 1 WHERE user_id IN (${users}) AND is_private IS NULL")
    int makePrivateUnlessSet(@Param("users") Tuples users);

    /** The caller must hold the account's lock from an earlier statement, or this may count rows that are out of date. */
    @Update("""
            UPDATE account SET
              following = (SELECT COUNT(*) FROM following WHERE from_id = #{user} AND state = 2),
              requested = (SELECT COUNT(*) FROM following WHERE from_id = #{user} AND state = 1)
            WHERE user_id = #{user}
            """)
    void recount(long user);

    @Select("SELECT user_id FROM erased WHERE user_id IN (${users})")
    @Options(statementType = StatementType.STATEMENT)
    Set<Long> erasedAmong(@Param("users") Tuples users);

    @Select("SELECT user_id FROM erased WHERE user_id > #{after} ORDER BY user_id LIMIT #{limit}")
    List<Long> erasedAfter(long after, int limit);

    @Select("SELECT user_id FROM account WHERE user_id > #{after} AND is_private ORDER BY user_id LIMIT #{limit}")
    List<Long> privateAfter(long after, int limit);

    @Insert("INSERT INTO erased VALUES ${users} ON DUPLICATE KEY UPDATE user_id = user_id")
    void markErased(@Param("users") Tuples users);
}
