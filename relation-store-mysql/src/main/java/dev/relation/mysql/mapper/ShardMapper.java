package dev.relation.mysql.mapper;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** Who a server is, and how it is set up. */
public interface ShardMapper {
    record Identity(String cluster, int shard, long version) {}

    record Variable(String name, String value) {}

    @Select("SELECT cluster, shard, version FROM shard_identity")
    @Nullable
    Identity identity();

    /** Every write takes this lock before it reads the erased users. */
    @Select("SELECT cluster, shard, version FROM shard_identity WHERE id = 1 FOR SHARE")
    @Nullable
    Identity shareIdentity();

    /** Waits for the writes under way, and holds up new ones. */
    @Select("SELECT cluster, shard, version FROM shard_identity WHERE id = 1 FOR UPDATE")
    @Nullable
    Identity lockIdentity();

    @Insert("INSERT IGNORE INTO shard_identity (id, cluster, shard) VALUES (1, #{cluster}, #{shard})")
    void claim(String cluster, int shard);

    @Select("SELECT layout FROM shard_identity")
    String layout();

    @Select("SELECT layout FROM shard_identity WHERE layout IS NOT NULL")
    Optional<String> anyLayout();

    @Update("UPDATE shard_identity SET version = #{version}, layout = #{layout} WHERE layout IS NULL")
    void startLayout(long version, String layout);

    @Update("UPDATE shard_identity SET version = #{version}, layout = #{layout}")
    void saveLayout(long version, String layout);

    @Select("SHOW GLOBAL VARIABLES")
    List<Variable> variables();

    /** Needs the privilege REPLICATION CLIENT. */
    @Select("SHOW BINARY LOGS")
    List<String> binaryLogs();

    /** Needs the privilege REPLICATION SLAVE. */
    @Select("SHOW REPLICAS")
    List<String> replicas();

    /** Needs the privileges of the statement, and does not run it. */
    @Select("EXPLAIN ${statement}")
    List<String> explain(@Param("statement") String statement);
}
