package dev.relation.mysql.mapper;

import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** Who a server is, and how it is set up. */
public interface ShardMapper {
    record Identity(String cluster, int shard) {}

    record Variable(String name, String value) {}

    @Select("SELECT cluster, shard FROM shard_identity")
    @Nullable
    Identity identity();

    /** Every write takes this lock before it reads the erased users. */
    @Select("SELECT cluster, shard FROM shard_identity WHERE id = 1 FOR SHARE")
    @Nullable
    Identity shareIdentity();

    /** Waits for the writes under way, and holds up new ones. */
    @Select("SELECT cluster, shard FROM shard_identity WHERE id = 1 FOR UPDATE")
    @Nullable
    Identity lockIdentity();

    @Insert("INSERT IGNORE INTO shard_identity (id, cluster, shard) VALUES (1, #{cluster}, #{shard})")
    void claim(Identity identity);

    @Select("SELECT shard FROM slot ORDER BY slot")
    List<Integer> slots();

    @Insert("INSERT IGNORE INTO slot (slot, shard) VALUES ${rows}")
    void saveSlots(@Param("rows") Tuples rows);

    @Select("SHOW GLOBAL VARIABLES")
    List<Variable> variables();

    /** Needs the privilege REPLICATION CLIENT. */
    @Select("SHOW BINARY LOGS")
    List<String> binaryLogs();

    /** Needs the privilege REPLICATION SLAVE. */
    @Select("SHOW REPLICAS")
    List<String> replicas();
}
