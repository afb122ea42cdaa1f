package dev.relation.mysql.load;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.mysql.cj.exceptions.MysqlErrorNumbers;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Futures;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.store.load.Rows;
import dev.relation.core.store.load.SpareTables;
import dev.relation.mysql.mapper.LaneMapper;
import dev.relation.mysql.mapper.LoadMapper;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.ShardMapper;
import dev.relation.mysql.mapper.SideSql;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.ServerError;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.ibatis.exceptions.PersistenceException;

/**
 * Loads go through the binlog, so that replicas get them too. The lanes pass over them there, as they do over any table
 * that is not theirs.
 */
public final class MySqlSpareTables implements SpareTables {
    private static final List<String> TABLES = List.of("following", "follower", "account", "follower_count", "totals");
    private static final List<SideSql> SIDES = List.of(SideSql.of(Side.OUT), SideSql.of(Side.IN));
    private static final Pattern SPARE = Pattern.compile("load_(\\d{1,18})_[a-z_]+");

    private final Shards shards;
    private final LoadMapper sql;
    private final LaneMapper lanes;
    private final ShardMapper identity;

    public MySqlSpareTables(Shards shards, Mappers sql) {
        this.shards = shards;
        this.sql = sql.loads();
        this.lanes = sql.lanes();
        this.identity = sql.shards();
    }

    @Override
    public Optional<String> obstacle() {
        if (shards.settle().isMoving()) {
            return Optional.of("a shard is being added");
        }
        for (Shard shard : shards.all()) {
            if (!shard.call(Pool.CONTROL, sql::isEmpty)) {
                return Optional.of("the service is not empty");
            }
        }
        return shards.all().stream()
                .filter(shard -> !shard.call(Pool.CONTROL, sql::takesFiles))
                .findFirst()
                .map(shard -> shard + " has local_infile=OFF");
    }

    @Override
    public void dropBefore(long time) {
        onEach(_ -> {
            sql.tables().stream()
                    .map(SPARE::matcher)
                    .filter(name -> name.matches() && Long.parseLong(name.group(1)) < time)
                    .forEach(name -> sql.drop(name.group()));
            return true;
        });
    }

    @Override
    public Optional<String> create(long load) {
        return onEach(shard -> create(shard, prefix(load))).stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Tries each kind of statement that the load will need, and first the one that cleans up. */
    private Optional<String> create(Shard shard, String prefix) {
        try {
            sql.drop(prefix + "totals");
            TABLES.forEach(table -> sql.create(prefix, table));
            // An index that is built afterwards takes a third less time and space.
            SIDES.forEach(side -> sql.dropIndex(prefix, side));
            sql.lock(prefix + "totals WRITE");
            sql.unlock();
            return Optional.empty();
        } catch (PersistenceException e) {
            if (ServerError.is(
                    e, MysqlErrorNumbers.ER_TABLEACCESS_DENIED_ERROR, MysqlErrorNumbers.ER_DBACCESS_DENIED_ERROR)) {
                return Optional.of(shard + " does not grant all of CREATE, DROP, ALTER and LOCK TABLES");
            }
            throw e;
        }
    }

    @Override
    public void add(long load, Rows rows) {
        onEach(shard -> {
            TableFile.of(rows, user -> shards.shardOf(user) == shard.number())
                    .forEach(file -> file.load(sql, prefix(load)));
            return true;
        });
    }

    @Override
    public void complete(long load) {
        List<Long> follows = SIDES.stream()
                .map(side -> onEach(_ -> complete(prefix(load), side)).stream().reduce(0L, Long::sum))
                .toList();
        if (!follows.getFirst().equals(follows.getLast())) {
            throw RefusedException.invalid("load", "holds other numbers of following and followers");
        }
        onEach(_ -> {
            sql.total(prefix(load));
            return true;
        });
    }

    private long complete(String prefix, SideSql side) {
        long rows = sql.rows(prefix, side);
        if (rows != sql.counted(prefix, side)) {
            throw RefusedException.invalid("load", "holds other follows than its users count");
        }
        sql.addIndex(prefix, side);
        return rows;
    }

    @Override
    public Optional<Mark> swap(long load, int shard, long deadline) {
        return shards.get(shard).call(Pool.MIRROR, () -> {
            long now = System.currentTimeMillis();
            sql.lock("erased READ, shard_identity READ, " + forEachTable("%1$s WRITE, %2$s%1$s WRITE", load));
            try {
                if (!sql.isEmpty() || Layout.parse(identity.layout()).isMoving()) {
                    return Optional.empty();
                }
                if (System.currentTimeMillis() > deadline) {
                    throw RefusedException.unavailable("The load took too long to put in place");
                }
                sql.rename(forEachTable("%1$s TO %2$sold_%1$s, %2$s%1$s TO %1$s", load));
                return Optional.of(new Mark(shard, GtidSet.parse(lanes.executed()), now));
            } finally {
                sql.unlock();
            }
        });
    }

    private static String forEachTable(String format, long load) {
        return TABLES.stream()
                .map(table -> format.formatted(table, prefix(load)))
                .collect(joining(", "));
    }

    private static String prefix(long load) {
        if (load < 0) {
            throw ended();
        }
        return "load_" + load + "_";
    }

    /** On all shards at once. */
    @CanIgnoreReturnValue
    private <T> List<T> onEach(Function<Shard, T> work) {
        var running = shards.all().stream()
                .map(shard -> Futures.start(() -> on(shard, work)))
                .toList();
        return running.stream()
                .map(each -> Futures.await(each, Duration.ofDays(1), "The load"))
                .toList();
    }

    private static <T> T on(Shard shard, Function<Shard, T> work) {
        try {
            return shard.callAtLength(Pool.LOAD, () -> work.apply(shard));
        } catch (RefusedException e) {
            throw ServerError.is(e, MysqlErrorNumbers.ER_NO_SUCH_TABLE) ? ended() : e;
        }
    }

    private static RefusedException ended() {
        return RefusedException.invalid("load", "has finished, or a later import has ended it");
    }
}
