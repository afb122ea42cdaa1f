package dev.relation.mysql.mapper;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** What lanes keep in MySQL, and what they ask of its binlog. */
public interface LaneMapper {
    record TableDefinition(String table, String statement) {}

    @Insert("""
            INSERT INTO heartbeat (instance, beats, beat_at) VALUES (#{instance}, 1, #{now})
            ON DUPLICATE KEY UPDATE beats = beats + 1, beat_at = #{now}
            """)
    void beat(String instance, long now);

    @Select("SELECT EXISTS (SELECT 1 FROM heartbeat WHERE instance <> #{instance} AND beat_at > #{since})")
    boolean othersBeat(String instance, long since);

    @Delete("DELETE FROM heartbeat WHERE beat_at < #{before}")
    void forgetInstances(long before);

    @Update("""
            UPDATE lease SET holder = #{instance}, expires_at = UTC_TIMESTAMP(3) + INTERVAL #{millis} * 1000 MICROSECOND
            WHERE holder = #{instance} OR expires_at < UTC_TIMESTAMP(3)
            """)
    boolean renewLease(String instance, long millis);

    @Update("UPDATE lease SET holder = '', expires_at = '2000-01-01' WHERE holder = #{instance}")
    void releaseLease(String instance);

    @Select("SELECT position FROM ${table} WHERE source = #{source}")
    Optional<String> position(String table, int source);

    @Select("SELECT position FROM mirror_position ORDER BY source")
    List<String> mirrorPositions();

    @Insert("INSERT IGNORE INTO ${table} (source, position) VALUES (#{source}, #{to})")
    boolean createPosition(String table, int source, String to);

    @Update("UPDATE ${table} SET position = #{to} WHERE source = #{source} AND position = #{from}")
    boolean movePosition(String table, int source, String from, String to);

    @Select("SELECT @@GLOBAL.gtid_executed")
    String executed();

    @Select("SELECT GTID_SUBSET(#{applied}, @@GLOBAL.gtid_executed) AND GTID_SUBSET(@@GLOBAL.gtid_purged, #{applied})")
    boolean canResume(String applied);

    @Select("SELECT WAIT_FOR_EXECUTED_GTID_SET(#{gtids}, 1) = 0")
    boolean awaitExecuted(String gtids);

    @Select("SHOW CREATE TABLE ${table}")
    TableDefinition definition(@Param("table") String table);

    @Select("SELECT statement FROM lane_schema WHERE name = #{name} ORDER BY ordinal")
    List<String> schema(String name);

    @Insert("INSERT IGNORE INTO lane_schema (name, ordinal, statement) VALUES (#{name}, #{ordinal}, #{statement})")
    void saveStatement(String name, int ordinal, String statement);
}
