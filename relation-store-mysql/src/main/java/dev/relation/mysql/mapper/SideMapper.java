package dev.relation.mysql.mapper;

import dev.relation.core.edge.Half;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Side;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.StatementType;

/** Whole sides of users, with their counts. */
public interface SideMapper {
    /** As {@link Link#flags}. */
    String FLAGS = "(state | blocking << 2 | muting << 3)";

    /** The other end of a link, and its flags. */
    record Flagged(long user, int flags) {}

    /** A user's sequence number and count on one side, with one of their links or else with none. */
    record SideRow(Half half, long sequence, long count, boolean isWhole, long other, Link link) {
        static SideRow read(ResultSet row) throws SQLException {

            return new SideRow(
                    new Half(row.getLong(2), row.getInt(1) == 0 ? Side.OUT : Side.IN),
                    row.getLong(3),
                    row.getLong(4),
                    row.getBoolean(5),
                    row.getLong(6),
                    Link.ofFlags(row.getInt(7)).withSince(row.getLong(8)));
        }
    }

    /**
     * The users of one side to read.
     *
     * @param generous those of them who may have {@code many} rows, and not just {@code few}
     */
    record Selection(Side side, Tuples users, Tuples generous, int few, int many) {
        /**
         * Each row came with a load and is counted, or took a sequence number, so the sum of those two bounds them. The
         * bound is in the key, because MySQL would apply any other condition to each row of a celebrity's.
         */
        @Override
        public String toString() {
            SideSql names = SideSql.of(side);
            String isWhole = "h." + names.count() + " + h.sequence <= IF(h.user_id IN (" + generous + "), " + many
                    + ", " + few + ")";
            return "SELECT " + (side == Side.OUT ? 0 : 1) + ", h.user_id, h.sequence, h." + names.count() + ", "
                    + isWhole
                    + ", e." + names.other() + ", " + FLAGS + ", e.since FROM " + names.heads()
                    + " h LEFT JOIN " + names.table() + " e FORCE INDEX (PRIMARY) ON e." + names.owner()
                    + " = IF(" + isWhole + ", h.user_id, NULL) AND " + FLAGS
                    + " WHERE h.user_id IN (" + users + ")";
        }
    }

    default List<SideRow> rows(List<Selection> selections) {
        return select(selections.stream().map(Selection::toString).collect(Collectors.joining(" UNION ALL ")));
    }

    @Select("${union}")
    @Options(statementType = StatementType.STATEMENT)
    List<SideRow> select(@Param("union") String union);

    @Select("SELECT ${side.other()}, " + FLAGS + " FROM ${side.table()} FORCE INDEX (PRIMARY)"
            + " WHERE ${side.owner()} = #{user} AND ${side.other()} > #{after} AND " + FLAGS
            + " ORDER BY ${side.other()} LIMIT #{limit}")
    List<Flagged> flagsAfter(SideSql side, long user, long after, int limit);
}
