package dev.relation.mysql.mapper;

import dev.relation.core.store.count.Stats;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.mapping.StatementType;

/** The tables {@code departure} and {@code arrival}, and the rows that a move carries from one shard to another. */
public interface MoveMapper {
    /** A row of any {@link MovedTable}. */
    @SuppressWarnings("ArrayRecordComponent") // It only passes from one statement to the next.
    record Numbers(long[] values, String text) {
        static Numbers read(ResultSet row) throws SQLException {
            int last = row.getMetaData().getColumnCount();
            boolean endsInText = row.getMetaData().getColumnType(last) == Types.VARCHAR;
            long[] values = new long[endsInText ? last - 1 : last];
            for (int column = 0; column < values.length; column++) {
                long value = row.getLong(column + 1);
                values[column] = row.wasNull() ? Tuples.NULL : value;
            }
            return new Numbers(values, endsInText ? row.getString(last) : "");
        }
    }

    record Departure(long id, long user, long other) {}

    /** The row of {@code arrival}. */
    record Arrival(int source, int part, long afterUser, long afterOther, long copied, long users, long follows) {
        public Stats aside() {
            return new Stats(users, follows);
        }
    }

    @Insert("INSERT INTO departure (user_id, other_id) VALUES ${keys}")
    void note(@Param("keys") Tuples keys);

    @Select("SELECT id, user_id, other_id FROM departure ORDER BY id LIMIT #{limit}")
    List<Departure> departures(int limit);

    @Delete("DELETE FROM departure WHERE id IN (${ids})")
    void forget(@Param("ids") Tuples ids);

    @Select("SELECT source, part, after_user, after_other, copied, users, follows FROM arrival")
    Arrival arrival();

    /** This is also the mark by which the lanes pass over what follows in the transaction. */
    @Update("UPDATE arrival SET steps = steps + 1")
    void lockArrival();

    @Update("""
            UPDATE arrival SET source = #{source}, part = #{part}, after_user = #{afterUser}, after_other = #{afterOther},
              copied = copied + #{rows}
            """)
    void saveStep(int source, int part, long afterUser, long afterOther, int rows);

    @Update("UPDATE arrival SET users = users + #{users}, follows = follows + #{follows}")
    void setAside(Stats added);

    @Select(
            "SELECT DISTINCT ${t.user()} FROM ${t.table()} FORCE INDEX (PRIMARY) WHERE ${t.user()} >= #{from} ORDER BY 1 LIMIT #{limit}")
    List<Long> users(MovedTable t, long from, int limit);

    @Select("SELECT ${t.numbers()} FROM ${t.table()} WHERE ${t.user()} IN (${users})")
    @Options(statementType = StatementType.STATEMENT)
    List<Numbers> ofUsers(MovedTable t, Tuples users);

    @Select(
            "SELECT ${t.numbers()} FROM ${t.table()} FORCE INDEX (PRIMARY) WHERE (${t.user()}, ${t.other()}) IN (${keys})")
    @Options(statementType = StatementType.STATEMENT)
    List<Numbers> ofPairs(MovedTable t, Tuples keys);

    @Select("""
            SELECT ${t.numbers()} FROM ${t.table()} FORCE INDEX (PRIMARY) WHERE ${t.user()} IN (${users})
              AND (${t.user()} > #{user} OR (${t.user()} = #{user} AND ${t.other()} > #{other}))
            ORDER BY ${t.user()}, ${t.other()} LIMIT #{limit}
            """)
    List<Numbers> pairsAfter(MovedTable t, Tuples users, long user, long other, int limit);

    default void copyIn(MovedTable table, List<Numbers> rows) {
        replace(
                table,
                table.endsInText()
                        ? Tuples.withText(rows, Numbers::values, Numbers::text)
                        : Tuples.of(rows, Numbers::values));
    }

    @Insert("REPLACE INTO ${t.table()} (${t.columns()}) VALUES ${rows}")
    @Options(statementType = StatementType.STATEMENT)
    void replace(MovedTable t, Tuples rows);

    @Delete("DELETE FROM ${t.table()} WHERE ${t.user()} IN (${users}) LIMIT #{limit}")
    int deleteOfUsers(MovedTable t, Tuples users, int limit);

    @Delete("DELETE FROM ${t.table()} WHERE (${t.user()}, ${t.other()}) IN (${keys})")
    void deletePairs(MovedTable t, Tuples keys);
}
