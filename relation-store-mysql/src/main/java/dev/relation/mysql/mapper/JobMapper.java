package dev.relation.mysql.mapper;

import dev.relation.core.write.job.Job;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;

/** The table {@code job}. */
public interface JobMapper {
    default void queue(Job.Kind kind, long user) {
        save(new Job(kind, user, ThreadLocalRandom.current().nextLong()));
    }

    @Insert("""
            INSERT INTO job (kind, user_id, generation) VALUES (#{kind}, #{user}, #{generation})
            ON DUPLICATE KEY UPDATE generation = #{generation}
            """)
    void save(Job job);

    @Select("""
            SELECT kind, user_id, generation FROM job WHERE user_id > #{user} OR (user_id = #{user} AND kind > #{kind})
            ORDER BY user_id, kind LIMIT #{limit}
            """)
    List<Job> after(long user, String kind, int limit);

    @Delete("DELETE FROM job WHERE kind = #{kind} AND user_id = #{user} AND generation = #{generation}")
    void delete(Job job);
}
