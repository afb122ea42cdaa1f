package dev.relation.mysql.write;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Partition;
import dev.relation.core.write.Imported;
import dev.relation.core.write.job.Job;
import dev.relation.core.write.job.JobStore;
import dev.relation.mysql.lane.Heartbeat;
import dev.relation.mysql.mapper.ListSql;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.SideSql;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Row;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The job queue, and the steps of jobs. */
public record MySqlJobs(Shards shards, Owners owners, Mappers sql, Heartbeat heartbeat) implements JobStore {
    @Override
    public List<Job> pending(int shard, @Nullable Job after, int limit) {
        return shards.get(shard)
                .call(
                        Pool.CONTROL,
                        () -> after == null
                                ? sql.jobs().after(-1, "", limit)
                                : sql.jobs().after(after.user(), after.kind().name(), limit));
    }

    @Override
    public void finish(Job job) {
        owners.write(List.of(job.user()), Row::of, Pool.UPKEEP, _ -> sql.jobs().delete(job));
    }

    @Override
    public List<Request> requestsToAccept(long user, Entry after, int limit) {
        return owners.read(user, Pool.MIRROR, () -> {
            // A mirror batch that still saw the user as private queues no job, so its requests must be in by now.
            sql.counts().lockTotals();
            if (sql.accounts().isPrivate(user)) {
                return List.of();
            }
            List<Entry> entries =
                    sql.edges().entries(ListSql.of(ListKind.REQUESTS), user, after, limit, Partition.WHOLE);
            Map<Pair, Edge> edges =
                    sql.edges().find(Side.IN, Lists.transform(entries, entry -> new Pair(entry.userId(), user)));
            return entries.stream()
                    .map(entry -> new Request(
                            entry,
                            Objects.requireNonNull(edges.get(new Pair(entry.userId(), user)))
                                    .version()))
                    .toList();
        });
    }

    @Override
    public Token beginErasure(long user) {
        return owners.writeAlone(List.of(user), Row::of, users -> {
            begin(users);
            heartbeat.write();
        });
    }

    @Override
    public Imported importErased(Set<Long> users) {
        Set<Long> added = new HashSet<>(users);
        owners.read(users, Pool.BACKGROUND, sql.accounts()::erasedAmong).forEach(added::remove);
        // Each transaction holds up every write to its shard, so it is kept short.
        Iterables.partition(added, 100).forEach(some -> owners.writeAlone(some, Row::of, this::begin));
        return new Imported(added.size(), users.size() - added.size(), 0, 0);
    }

    @Override
    public void markErased(int number, long user) {
        Shard shard = shards.get(number);
        shard.run(Pool.WRITES, () -> {
            shards.layoutOf(shard, sql.shards().lockIdentity());
            sql.accounts().markErased(Tuples.ids(List.of(user)));
        });
    }

    private void begin(List<Long> users) {
        sql.accounts().markErased(Tuples.ids(users));
        long now = System.currentTimeMillis();
        sql.people().erase(Tuples.of(users, user -> new long[] {user, now}));
        users.forEach(user -> sql.jobs().queue(Job.Kind.ERASE, user));
    }

    @Override
    public void clearSettings(long user) {
        owners.write(List.of(user), Row::of, Pool.WRITES, _ -> sql.accounts().setPrivate(user, false));
    }

    @Override
    public void deleteTombstones(Side side, List<Pair> pairs) {
        owners.write(
                pairs,
                pair -> Row.of(pair, side),
                Pool.UPKEEP,
                some -> sql.edges().deleteTombstones(SideSql.of(side), Tuples.keys(some, side)));
    }
}
