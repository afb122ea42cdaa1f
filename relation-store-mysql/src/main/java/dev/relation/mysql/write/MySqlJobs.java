package dev.relation.mysql.write;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.job.Job;
import dev.relation.core.job.JobStore;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Partition;
import dev.relation.core.write.Imported;
import dev.relation.mysql.lane.Heartbeat;
import dev.relation.mysql.mapper.ListSql;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.SideSql;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The job queue, and the steps of jobs. */
public final class MySqlJobs implements JobStore {
    private final Shards shards;
    private final Mappers sql;
    private final Heartbeat heartbeat;

    public MySqlJobs(Shards shards, Mappers sql, Heartbeat heartbeat) {
        this.shards = shards;
        this.sql = sql;
        this.heartbeat = heartbeat;
    }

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
        shards.of(job.user()).run(Pool.CONTROL, () -> sql.jobs().delete(job));
    }

    @Override
    public List<Request> requestsToAccept(long user, Entry after, int limit) {
        return shards.of(user).call(Pool.MIRROR, () -> {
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
        Shard shard = shards.of(user);
        return shard.commit(() -> {
            begin(shard, List.of(user));
            heartbeat.write();
        });
    }

    @Override
    public Imported importErased(Set<Long> users) {
        Shard shard = shards.of(users.iterator().next());
        Set<Long> added = Sets.difference(
                users, shard.call(Pool.BACKGROUND, () -> sql.accounts().erasedAmong(Tuples.ids(users))));
        // Each transaction holds up every write to the shard, so it is kept short.
        for (List<Long> some : Iterables.partition(added, 100)) {
            shard.run(Pool.WRITES, () -> begin(shard, some));
        }
        return new Imported(added.size(), users.size() - added.size(), 0, 0);
    }

    @Override
    public void markErased(int number, long user) {
        Shard shard = shards.get(number);
        shard.run(Pool.WRITES, () -> mark(shard, List.of(user)));
    }

    private void begin(Shard shard, List<Long> users) {
        mark(shard, users);
        users.forEach(user -> sql.jobs().queue(Job.Kind.ERASE, user));
    }

    private void mark(Shard shard, List<Long> users) {
        shards.confirm(shard, sql.shards().lockIdentity());
        sql.accounts().markErased(Tuples.ids(users));
    }

    @Override
    public void clearSettings(long user) {
        shards.of(user).run(Pool.WRITES, () -> sql.accounts().setPrivate(user, false));
    }

    @Override
    public void deleteTombstones(Side side, List<Pair> pairs) {
        shards.split(pairs, side)
                .forEach((shard, ofShard) -> shard.run(
                        Pool.BACKGROUND,
                        () -> sql.edges().deleteTombstones(SideSql.of(side), Tuples.keys(ofShard, side))));
    }
}
