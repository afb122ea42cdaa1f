package dev.relation.mysql.mapper;

import static java.util.stream.Collectors.toMap;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.paging.Partition;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.StatementType;
import org.jspecify.annotations.Nullable;

/** The tables {@code following} and {@code follower}. */
public interface EdgeMapper {
    String LINK = "version, state, since, blocking, blocking_since, muting, muting_since";
    String MARKS = "block_version, blocked_by, blocked_by_version, undone";

    /** The columns of each table after its key. */
    String FOLLOWING = LINK + ", " + MARKS + ", changed_at, cause";

    String FOLLOWER = LINK + ", sequence";

    String COLUMNS = "from_id, to_id, " + LINK;
    String OVERWRITE = """
             AS new ON DUPLICATE KEY UPDATE version = new.version, state = new.state, since = new.since,
              blocking = new.blocking, blocking_since = new.blocking_since,
              muting = new.muting, muting_since = new.muting_since,
            """;
    String IS_TOMBSTONE = " state = 0 AND NOT blocking AND NOT muting ";

    /** The edges of those pairs that have a row. */
    default Map<Pair, Edge> find(Side side, Collection<Pair> pairs) {
        Map<Pair, Edge> edges = HashMap.newHashMap(pairs.size());
        if (!pairs.isEmpty()) {
            for (EdgeRow row : rows(SideSql.of(side), Tuples.keys(pairs, side))) {
                Edge edge = row.toEdge();
                edges.put(edge.pair(), edge);
            }
        }
        return edges;
    }

    /** The links on one side of a user with those others that have a row, by other. */
    default Map<Long, Link> links(long user, Side side, Collection<Long> others) {
        List<Pair> pairs = others.stream()
                .filter(other -> other != user)
                .map(other -> Pair.of(user, side, other))
                .toList();
        return find(side, pairs).values().stream()
                .collect(toMap(edge -> edge.pair().other(side), Edge::link));
    }

    /** In the order of the table's key. */
    default List<Edge> scan(Side side, @Nullable Pair after, int limit) {
        long owner = after == null ? -1 : after.owner(side);
        long other = after == null ? -1 : after.other(side);
        return rowsAfter(SideSql.of(side), owner, other, limit).stream()
                .map(EdgeRow::toEdge)
                .toList();
    }

    default Page page(long user, ListKind kind, PageRequest request, Partition partition) {
        return Page.of(entries(ListSql.of(kind), user, request.after(), request.fetchSize(), partition), request);
    }

    @Select("SELECT " + COLUMNS + """
            , ${side.marks()} FROM ${side.table()} FORCE INDEX (PRIMARY)
            WHERE (${side.owner()}, ${side.other()}) IN (${keys})
            """)
    @Options(statementType = StatementType.STATEMENT)
    List<EdgeRow> rows(SideSql side, Tuples keys);

    @Select("""
            SELECT ${list.side().other()}, ${list.since()} FROM ${list.side().table()} FORCE INDEX (${list.index()})
            WHERE ${list.side().owner()} = #{user} AND ${list.member()}
              AND (${list.since()} < #{after.since}
                OR (${list.since()} = #{after.since} AND ${list.side().other()} < #{after.userId}))
              AND (#{partition.count} = 1 OR CRC32(${list.side().other()}) % #{partition.count} = #{partition.index})
            ORDER BY ${list.since()} DESC, ${list.side().other()} DESC LIMIT #{limit}
            """)
    List<Entry> entries(ListSql list, long user, Entry after, int limit, Partition partition);

    @Select("SELECT " + COLUMNS + """
            , ${side.marks()} FROM ${side.table()} FORCE INDEX (PRIMARY)
            WHERE ${side.owner()} > #{owner} OR (${side.owner()} = #{owner} AND ${side.other()} > #{other})
            ORDER BY ${side.owner()}, ${side.other()} LIMIT #{limit}
            """)
    List<EdgeRow> rowsAfter(SideSql side, long owner, long other, int limit);

    @Select("""
            SELECT ${side.other()} FROM ${side.table()} FORCE INDEX (PRIMARY)
            WHERE ${side.owner()} = #{user} AND ${side.other()} > #{after} ORDER BY ${side.other()} LIMIT #{limit}
            """)
    List<Long> others(SideSql side, long user, long after, int limit);

    /** The rows reach the binlog in the order given, a repeated pair each time. */
    @Insert("INSERT INTO following (from_id, to_id, " + FOLLOWING + ") VALUES ${rows}" + OVERWRITE + """
              block_version = new.block_version, blocked_by = new.blocked_by,
              blocked_by_version = new.blocked_by_version, undone = new.undone, changed_at = new.changed_at,
              cause = new.cause
            """)
    @Options(statementType = StatementType.STATEMENT)
    void saveFollowing(@Param("rows") Tuples rows);

    @Insert("INSERT INTO follower (from_id, to_id, " + FOLLOWER + ") VALUES ${rows}" + OVERWRITE
            + "sequence = new.sequence")
    @Options(statementType = StatementType.STATEMENT)
    void saveFollowers(@Param("rows") Tuples rows);

    @Delete("DELETE FROM ${side.table()} WHERE (${side.owner()}, ${side.other()}) IN (${keys}) AND" + IS_TOMBSTONE)
    void deleteTombstones(SideSql side, Tuples keys);

    /** A row that ever had to do with a block never expires: its versions keep late news of that block harmless. */
    @Select("SELECT " + COLUMNS + ", " + MARKS + " FROM following FORCE INDEX (PRIMARY)"
            + " WHERE (from_id, to_id) IN (${keys}) AND" + IS_TOMBSTONE
            + "AND block_version IS NULL AND blocked_by_version IS NULL AND changed_at < #{before}")
    List<EdgeRow> expired(Tuples keys, long before);

    @Delete("DELETE FROM ${side.table()} WHERE (from_id, to_id, version) IN (${versions})")
    void deleteVersions(SideSql side, Tuples versions);
}
