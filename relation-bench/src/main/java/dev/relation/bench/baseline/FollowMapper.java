package dev.relation.bench.baseline;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;

interface FollowMapper {
    /** How a user stands towards someone who wants to follow them. */
    record Standing(boolean refuses, boolean followsBack) {}

    @Select(
            "SELECT other_id, since FROM ${table} WHERE user_id = #{user} ORDER BY since DESC, other_id DESC LIMIT #{limit}")
    List<Entry> newest(Table table, long user, int limit);

    @Select("""
            SELECT other_id, since FROM ${table}
            WHERE user_id = #{user} AND (since < #{last.since} OR since = #{last.since} AND other_id < #{last.user})
            ORDER BY since DESC, other_id DESC LIMIT #{limit}""")
    List<Entry> after(Table table, long user, Entry last, int limit);

    @Select("""
            <script>
            SELECT other_id FROM ${table} WHERE user_id = #{user} AND other_id IN
            <foreach collection="others" item="other" open="(" separator="," close=")">#{other}</foreach>
            </script>""")
    Set<Long> among(Table table, long user, List<Long> others);

    @Select("SELECT following, followers FROM account WHERE user_id = #{user}")
    Optional<Counts> counts(long user);

    @Select("""
            SELECT NOT EXISTS (SELECT 1 FROM blocking WHERE user_id = #{owner} AND other_id = #{viewer})
               AND (NOT EXISTS (SELECT 1 FROM account WHERE user_id = #{owner} AND is_private)
                    OR EXISTS (SELECT 1 FROM followers WHERE user_id = #{owner} AND other_id = #{viewer}))""")
    boolean showsLists(long owner, long viewer);

    @Select("""
            SELECT EXISTS (SELECT 1 FROM blocking WHERE user_id = #{followee} AND other_id = #{follower})
                OR EXISTS (SELECT 1 FROM account WHERE user_id = #{followee} AND is_private) AS refuses,
                   EXISTS (SELECT 1 FROM following WHERE user_id = #{followee} AND other_id = #{follower}) AS back""")
    Standing standing(long followee, long follower);

    @Insert("INSERT IGNORE INTO ${table} VALUES (#{user}, #{entry.user}, #{entry.since})")
    boolean add(Table table, long user, Entry entry);

    /** False if the count is at the limit. */
    @Insert("""
            INSERT INTO account (user_id, ${table}) VALUES (#{user}, 1)
            ON DUPLICATE KEY UPDATE ${table} = LEAST(${table} + 1, #{limit})""")
    boolean increment(Table table, long user, long limit);
}
