package dev.relation.mysql.mapper;

import dev.relation.core.store.search.Person;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.StatementType;

/** The table {@code person}. */
public interface PersonMapper {
    /** A row, with the length of its user's following list. */
    record Named(long user, String name, long following) {}

    record Follow(long from, long to, long since) {}

    @Insert("INSERT INTO person (user_id, name) VALUES ${rows} AS new ON DUPLICATE KEY UPDATE name = new.name")
    @Options(statementType = StatementType.STATEMENT)
    void save(@Param("rows") Tuples rows);

    @Insert("""
            INSERT INTO person (user_id, erased_at) VALUES ${rows} AS new
            ON DUPLICATE KEY UPDATE name = '', erased_at = COALESCE(person.erased_at, new.erased_at)
            """)
    void erase(@Param("rows") Tuples rows);

    @Select("""
            SELECT user_id, name, COALESCE(following, 0) AS following FROM person LEFT JOIN account USING (user_id)
            WHERE user_id IN (${users})
            """)
    @Options(statementType = StatementType.STATEMENT)
    List<Named> find(@Param("users") Tuples users);

    @Select("SELECT user_id FROM person WHERE user_id > #{after} ORDER BY user_id LIMIT #{limit}")
    List<Long> after(long after, int limit);

    @Select("""
            SELECT from_id, to_id, since FROM following FORCE INDEX (newest) WHERE from_id IN (${users}) AND state = 2
            ORDER BY from_id DESC, state DESC, since DESC, to_id DESC LIMIT \
            """ + Person.MAX_FOLLOWS)
    @Options(statementType = StatementType.STATEMENT)
    List<Follow> follows(@Param("users") Tuples users);
}
