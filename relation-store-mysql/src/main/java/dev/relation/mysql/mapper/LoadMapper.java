package dev.relation.mysql.mapper;

import java.util.List;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The spare tables of a load, whose names are those of the real ones after a prefix. */
public interface LoadMapper {

    @Select("SELECT @@GLOBAL.local_infile")
    boolean takesFiles();

    /** A user's first write makes an account or an erasure marker, and neither is ever deleted. */
    @Select("""
            SELECT NOT (EXISTS (SELECT 1 FROM account) OR EXISTS (SELECT 1 FROM erased)
                OR EXISTS (SELECT 1 FROM following) OR EXISTS (SELECT 1 FROM follower))
            """)
    boolean isEmpty();

    @Select("SHOW TABLES")
    List<String> tables();

    @Update("CREATE TABLE ${prefix}${table} LIKE ${table}")
    void create(String prefix, String table);

    @Update("DROP TABLE IF EXISTS ${table}")
    void drop(@Param("table") String table);

    @Update("ALTER TABLE ${prefix}${side.table()} DROP KEY newest")
    void dropIndex(String prefix, SideSql side);

    @Update("ALTER TABLE ${prefix}${side.table()} ADD KEY newest (${side.owner()}, state, since, ${side.other()})")
    void addIndex(String prefix, SideSql side);

    /** A bad or repeated row is only a warning here, so check {@link #warnings()}. */
    @Update("LOAD DATA LOCAL INFILE #{file} INTO TABLE ${table} CHARACTER SET binary (${columns})")
    int load(String file, String table, String columns);

    @Select("SELECT @@warning_count")
    int warnings();

    @Update("REPLACE INTO ${prefix}totals SELECT 1, " + CountMapper.SUMS + " FROM ${prefix}follower_count")
    void total(@Param("prefix") String prefix);

    @Select("SELECT COUNT(*) FROM ${prefix}${side.table()}")
    long rows(String prefix, SideSql side);

    @Select("SELECT COALESCE(SUM(${side.count()}), 0) FROM ${prefix}${side.heads()}")
    long counted(String prefix, SideSql side);

    @Update("LOCK TABLES ${locks}")
    void lock(@Param("locks") String locks);

    @Update("RENAME TABLE ${moves}")
    void rename(@Param("moves") String moves);

    @Update("UNLOCK TABLES")
    void unlock();
}
