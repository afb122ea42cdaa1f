package dev.relation.mysql.write;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.job.Job;
import dev.relation.core.rule.Account;
import dev.relation.core.rule.Rules;
import dev.relation.core.write.Imported;
import dev.relation.core.write.Standing;
import dev.relation.core.write.Truth;
import dev.relation.mysql.lane.Heartbeat;
import dev.relation.mysql.mapper.EdgeRow;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The transactions of the write path. */
public final class MySqlTruth implements Truth {
    private final Shards shards;
    private final Mappers sql;
    private final Heartbeat heartbeat;

    public MySqlTruth(Shards shards, Mappers sql, Heartbeat heartbeat) {
        this.shards = shards;
        this.sql = sql;
        this.heartbeat = heartbeat;
    }

    @Override
    public Token transact(Set<Pair> pairs, Function<Locked, Update> decide) {
        Shard shard = shards.of(pairs.iterator().next().from());
        Set<Long> actors = pairs.stream().map(Pair::from).collect(toSet());
        SortedSet<Long> missing = new TreeSet<>();
        Token token = shard.commit(() -> {
            Map<Long, Account> accounts = lock(shard, actors);
            Set<Long> unlocked = Sets.difference(actors, accounts.keySet());
            if (!unlocked.isEmpty()) {
                missing.addAll(Sets.difference(unlocked, sql.accounts().existing(Tuples.ids(unlocked))));
            }
            if (missing.isEmpty()) {
                write(decide.apply(read(pairs, accounts)));
            }
        });
        if (missing.isEmpty()) {
            return token;
        }
        shard.run(Pool.WRITES, () -> sql.accounts().create(Tuples.ids(missing)));
        return shard.commit(() -> write(decide.apply(read(pairs, lock(shard, actors)))));
    }

    private Map<Long, Account> lock(Shard shard, Set<Long> actors) {
        shards.confirm(shard, sql.shards().shareIdentity());
        return Maps.uniqueIndex(sql.accounts().lockFree(Tuples.ids(actors)), Account::userId);
    }

    private Locked read(Set<Pair> pairs, Map<Long, Account> accounts) {
        Set<Long> users = pairs.stream()
                .flatMap(pair -> Stream.of(pair.from(), pair.to()))
                .collect(toSet());
        return new Locked(
                accounts, sql.edges().find(Side.OUT, pairs), sql.accounts().erasedAmong(Tuples.ids(users)));
    }

    private void write(Update update) {
        if (!update.edges().isEmpty()) {
            long now = System.currentTimeMillis();
            sql.edges().saveFollowing(Tuples.of(update.edges(), edge -> EdgeRow.following(edge, now)));
            sql.accounts().save(Tuples.of(update.accounts(), account ->
                    new long[] {account.userId(), account.sequence(), account.following(), account.requested()}));
        } else if (update.answers()) {
            heartbeat.write();
        }
    }

    @Override
    public List<Standing> standings(List<Pair> pairs) {
        return shards.of(pairs.getFirst().from()).call(Pool.READS, () -> {
            Set<Long> closed = new HashSet<>();
            Map<Pair, Link> links = new HashMap<>();
            for (var row : sql.accounts()
                    .standings(Tuples.keys(pairs, Side.OUT), Tuples.ids(Lists.transform(pairs, Pair::from)))) {
                if (row.from() == row.to()) {
                    closed.add(row.from());
                } else {
                    links.put(new Pair(row.from(), row.to()), Link.ofFlags(row.flags()));
                }
            }
            return pairs.stream()
                    .map(pair -> new Standing(closed.contains(pair.from()), links.getOrDefault(pair, Link.NONE)))
                    .toList();
        });
    }

    @Override
    public boolean isPrivate(long user) {
        return shards.of(user).call(Pool.READS, () -> sql.accounts().isPrivate(user));
    }

    @Override
    public Token setPrivate(long user, boolean isPrivate) {
        Shard shard = shards.of(user);
        return shard.commit(() -> {
            shards.confirm(shard, sql.shards().shareIdentity());
            if (sql.accounts().erasedAmong(Tuples.ids(List.of(user))).contains(user)) {
                throw Rules.erased();
            }
            sql.accounts().setPrivate(user, isPrivate);
            if (!isPrivate) {
                sql.jobs().queue(Job.Kind.ACCEPT_REQUESTS, user);
            }
            heartbeat.write();
        });
    }

    @Override
    public Imported importPrivate(Set<Long> users) {
        Shard shard = shards.of(users.iterator().next());
        shard.run(Pool.WRITES, () -> sql.accounts().create(Tuples.ids(new TreeSet<>(users))));
        return shard.call(Pool.WRITES, () -> {
            // Erasure ends by making its user public, so none of the erased stays private.
            int imported = sql.accounts().makePrivateUnlessSet(Tuples.ids(users));
            int closed = sql.accounts().privateAmong(Tuples.ids(users)).size();
            return new Imported(imported, closed - imported, 0, users.size() - closed);
        });
    }
}
