package dev.relation.mysql.move;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.store.count.Stats;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.MoveMapper;
import dev.relation.mysql.mapper.MovedTable;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Row;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Copies the rows of the leaving slots to the newcomer. Each step locks the newcomer's {@code arrival} row before it
 * reads the source, so whoever takes it, no step writes older rows than the one before.
 */
record RowCopier(Shards shards, Mappers mappers) {
    private static final List<MovedTable> TABLES = List.of(MovedTable.values());
    private static final int USERS = 2000;
    private static final int ROWS = 2000;
    private static final int CHANGES = 1000;

    /** What a step leaves: the place in the walk over the tables, and how many rows it wrote. */
    private record Step(int part, long afterUser, long afterOther, int rows) {}

    OptionalInt copyMore(Layout layout) {
        Step done = step(layout, at -> at.part() == TABLES.size() ? at : walk(layout, at));
        return done.part() == TABLES.size() && done.rows() == 0 ? OptionalInt.empty() : OptionalInt.of(done.rows());
    }

    boolean catchUp(Layout layout) {
        MoveMapper sql = mappers.moves();
        List<MoveMapper.Departure> noted = fromSource(layout, () -> sql.departures(CHANGES));
        Set<Row> rows = noted.stream()
                .filter(each -> layout.isLeaving(each.user()))
                .map(each -> new Row(each.user(), each.other()))
                .collect(toSet());
        if (!noted.isEmpty()) {
            // Even with no row to copy, the step refuses a mover who slept through a hand-over and misjudges these
            // notes.
            step(layout, at -> {
                if (!rows.isEmpty()) {
                    TABLES.forEach(table -> copyAgain(layout, table, rows));
                }
                return at;
            });
            shards.get(layout.source())
                    .run(Pool.CONTROL, () -> sql.forget(Tuples.ids(Lists.transform(noted, MoveMapper.Departure::id))));
        }
        return noted.size() == CHANGES;
    }

    @CanIgnoreReturnValue
    private Step step(Layout layout, UnaryOperator<Step> work) {
        MoveMapper sql = mappers.moves();
        Shard newcomer = shards.get(layout.newcomer());
        return newcomer.call(Pool.UPKEEP, () -> {
            sql.lockArrival();
            // Taking over slots needs that lock too, so the newcomer does not own these yet.
            if (!shards.layoutOf(newcomer, mappers.shards().identity()).hasSameOwners(layout)) {
                throw RefusedException.unavailable("The slots have changed hands");
            }
            MoveMapper.Arrival at = sql.arrival();
            Step done = work.apply(
                    at.source() == layout.source()
                            ? new Step(at.part(), at.afterUser(), at.afterOther(), 0)
                            : new Step(0, 0, -1, 0));
            sql.saveStep(layout.source(), done.part(), done.afterUser(), done.afterOther(), done.rows());
            return done;
        });
    }

    /** Only ids are read of the users who stay. */
    private Step walk(Layout layout, Step at) {
        MoveMapper sql = mappers.moves();
        MovedTable table = TABLES.get(at.part());
        List<Long> seen = fromSource(layout, () -> sql.users(table, at.afterUser(), USERS));
        List<Long> leaving = seen.stream()
                .filter(user -> table == MovedTable.ERASED || layout.isLeaving(user))
                .toList();
        List<MoveMapper.Numbers> rows = leaving.isEmpty()
                ? List.of()
                : fromSource(
                        layout,
                        () -> table.hasPairs()
                                ? sql.pairsAfter(table, Tuples.ids(leaving), at.afterUser(), at.afterOther(), ROWS)
                                : sql.ofUsers(table, Tuples.ids(leaving)));
        if (!rows.isEmpty()) {
            counting(table, leaving, () -> sql.copyIn(table, rows));
        }
        if (table.hasPairs() && rows.size() == ROWS) {
            return new Step(
                    at.part(), rows.getLast().values()[0], rows.getLast().values()[1], ROWS);
        }
        return seen.size() == USERS
                ? new Step(at.part(), seen.getLast(), Long.MAX_VALUE, rows.size())
                : new Step(at.part() + 1, 0, -1, rows.size());
    }

    private void copyAgain(Layout layout, MovedTable table, Set<Row> changed) {
        MoveMapper sql = mappers.moves();
        Set<Long> users = changed.stream().map(Row::user).collect(toSet());
        List<MoveMapper.Numbers> rows = fromSource(
                layout,
                () -> table.hasPairs() ? sql.ofPairs(table, Row.keys(changed)) : sql.ofUsers(table, Tuples.ids(users)));
        counting(table, users, () -> {
            if (table.hasPairs()) {
                sql.deletePairs(table, Row.keys(changed));
            } else if (table != MovedTable.ERASED) {
                sql.deleteOfUsers(table, Tuples.ids(users), Integer.MAX_VALUE);
            }
            if (!rows.isEmpty()) {
                sql.copyIn(table, rows);
            }
        });
    }

    /** What the copied counts add to the totals is set aside until their slots change hands. */
    private void counting(MovedTable table, Collection<Long> users, Runnable write) {
        if (table == MovedTable.FOLLOWER_COUNT) {
            Tuples ids = Tuples.ids(users);
            Stats before = mappers.counts().share(ids);
            write.run();
            mappers.moves().setAside(mappers.counts().share(ids).minus(before));
        } else {
            write.run();
        }
    }

    private <T> T fromSource(Layout layout, Supplier<T> query) {
        return shards.get(layout.source()).call(Pool.UPKEEP, query);
    }
}
