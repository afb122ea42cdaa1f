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
    record Inherited(int source, String gtids, long at) {}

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

    @Insert("REPLACE INTO lease VALUES (#{instance}, UTC_TIMESTAMP(3) + INTERVAL #{millis} * 1000 MICROSECOND)")
    void renewLease(String instance, long millis);

    @Select("SELECT instance FROM lease WHERE expires_at > UTC_TIMESTAMP(3) ORDER BY instance")
    List<String> leaseHolders();

    @Delete("DELETE FROM lease WHERE expires_at < UTC_TIMESTAMP(3) - INTERVAL 1 HOUR")
    void forgetLeases();

    @Delete("DELETE FROM lease WHERE instance = #{instance}")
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

    @Select("SELECT @@GLOBAL.gtid_purged")
    String purged();

    /** Zero, if files never expire. */
    @Select("SELECT @@GLOBAL.binlog_expire_logs_seconds * @@GLOBAL.binlog_expire_logs_auto_purge")
    long binlogSeconds();

    /** Across a restart, which may be a restore, a copy must hold nothing that was lost. A cache cannot show that. */
    @Select("""
            SELECT GTID_SUBSET(#{applied}, @@GLOBAL.gtid_executed) AND GTID_SUBSET(@@GLOBAL.gtid_purged, #{applied})
              AND GTID_SUBSET(${floor}, #{applied})
              AND NOT EXISTS (SELECT 1 FROM server_run
                WHERE noticed_at > #{heartbeat} AND (#{isCache} OR NOT GTID_SUBSET(#{applied}, inherited)))
            FROM lane_floor
            """)
    boolean canResume(String applied, long heartbeat, String floor, boolean isCache);

    @Select("SELECT name FROM server_run WHERE NOT mended")
    List<String> unmendedRuns();

    @Update("UPDATE server_run SET mended = 1 WHERE name = #{name}")
    void markMended(String name);

    @Select("SELECT server <> @@server_uuid FROM lane_floor")
    boolean isNewPrimary();

    @Update("UPDATE lane_floor SET server = @@server_uuid, caches = #{gtid} WHERE server <> @@server_uuid")
    void requireOfCaches(String gtid);

    @Update("UPDATE lane_floor SET graph = CONCAT_WS(',', NULLIF(graph, ''), #{gtid})")
    void requireOfGraph(String gtid);

    /** A mover that froze and woke must not put an older hand-over in the place of the real one. */
    @Insert("""
            INSERT INTO inheritance VALUES (#{source}, #{gtid}, #{at})
            ON DUPLICATE KEY UPDATE gtid = CONCAT(gtid, ',', #{gtid}), handed_at = #{at}
            """)
    void inherit(int source, String gtid, long at);

    @Select("SELECT source, gtid, handed_at FROM inheritance")
    List<Inherited> inheritance();

    @Select("SELECT WAIT_FOR_EXECUTED_GTID_SET(#{gtids}, 1) = 0")
    boolean awaitExecuted(String gtids);

    @Select("SHOW CREATE TABLE ${table}")
    TableDefinition definition(@Param("table") String table);

    @Select("SELECT statement FROM lane_schema WHERE name = #{name} ORDER BY ordinal")
    List<String> schema(String name);

    @Insert("INSERT IGNORE INTO lane_schema (name, ordinal, statement) VALUES (#{name}, #{ordinal}, #{statement})")
    void saveStatement(String name, int ordinal, String statement);
}
