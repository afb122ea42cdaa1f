package dev.relation.mysql.write;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.shard.Layout;
import dev.relation.core.write.Imported;
import dev.relation.core.write.Standing;
import dev.relation.core.write.Truth;
import dev.relation.core.write.job.Job;
import dev.relation.core.write.rule.Account;
import dev.relation.core.write.rule.Rules;
import dev.relation.mysql.lane.Heartbeat;
import dev.relation.mysql.mapper.AccountMapper;
import dev.relation.mysql.mapper.EdgeRow;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Row;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The transactions of the write path. */
public record MySqlTruth(Shards shards, Owners owners, Mappers sql, Heartbeat heartbeat) implements Truth {
    @Override
    public Token transact(int number, Set<Pair> pairs, Set<Long> logs, Function<Locked, Update> decide) {
        Shard shard = shards.get(number);
        SortedSet<Long> missing = new TreeSet<>();
        Token token = transact(shard, pairs, logs, decide, unlocked -> {
            missing.addAll(Sets.difference(unlocked, sql.accounts().existing(Tuples.ids(unlocked))));
            return missing.isEmpty();
        });
        if (missing.isEmpty()) {
            return token;
        }
        shard.run(Pool.WRITES, () -> sql.accounts().create(Tuples.ids(missing)));
        return transact(shard, pairs, logs, decide, _ -> true);
    }

    /** Writes nothing unless {@code goesOn} agrees to the accounts that could not be locked. */
    private Token transact(
            Shard shard,
            Set<Pair> pairs,
            Set<Long> logs,
            Function<Locked, Update> decide,
            Predicate<Set<Long>> goesOn) {
        return shard.commit(Pool.WRITES, () -> {
            Layout layout = shards.layoutOf(shard, sql.shards().shareIdentity());
            Set<Long> actors = pairs.stream()
                    .map(Pair::from)
                    .filter(user -> layout.takesWrites(shard.number(), user))
                    .collect(toSet());
            Map<Long, Account> accounts = actors.isEmpty()
                    ? Map.of()
                    : Maps.uniqueIndex(sql.accounts().lockFree(Tuples.ids(actors)), Account::userId);
            Set<Long> unlocked = Sets.difference(actors, accounts.keySet());
            if (unlocked.isEmpty() || goesOn.test(unlocked)) {
                Locked locked = read(pairs, logs, accounts);
                Update update = decide.apply(locked);
                write(update);
                sql.receipts().save(locked.receipts().values());
                owners.note(
                        shard,
                        layout,
                        update.revisions().stream()
                                .map(each -> Row.of(each.edge().pair(), Side.OUT)));
            }
        });
    }

    private Locked read(Set<Pair> pairs, Set<Long> logs, Map<Long, Account> accounts) {
        Set<Long> users = pairs.stream()
                .flatMap(pair -> Stream.of(pair.from(), pair.to()))
                .collect(toSet());
        return new Locked(
                accounts,
                sql.edges().find(Side.OUT, pairs),
                sql.accounts().erasedAmong(Tuples.ids(users)),
                sql.receipts().lock(logs));
    }

    private void write(Update update) {
        if (!update.revisions().isEmpty()) {
            long now = System.currentTimeMillis();
            sql.edges()
                    .saveFollowing(
                            Tuples.of(update.revisions(), each -> EdgeRow.following(each.edge(), each.cause(), now)));
            sql.accounts().save(Tuples.of(update.accounts(), account ->
                    new long[] {account.userId(), account.sequence(), account.following(), account.requested()}));
        } else if (update.answers()) {
            heartbeat.write();
        }
    }

    @Override
    public List<Standing> standings(List<Pair> pairs) {
        Set<Long> closed = new HashSet<>();
        Map<Pair, Link> links = new HashMap<>();
        List<AccountMapper.StandingRow> rows = owners.read(
                pairs,
                Pair::from,
                Pool.READS,
                some -> sql.accounts()
                        .standings(Tuples.keys(some, Side.OUT), Tuples.ids(Lists.transform(some, Pair::from))));
        for (var row : rows) {
            if (row.from() == row.to()) {
                closed.add(row.from());
            } else {
                links.put(new Pair(row.from(), row.to()), Link.ofFlags(row.flags()));
            }
        }
        return pairs.stream()
                .map(pair -> new Standing(closed.contains(pair.from()), links.getOrDefault(pair, Link.NONE)))
                .toList();
    }

    @Override
    public boolean isPrivate(long user) {
        return owners.read(user, Pool.READS, () -> sql.accounts().isPrivate(user));
    }

    @Override
    public Token setPrivate(long user, boolean isPrivate) {
        return owners.write(List.of(user), Row::of, Pool.WRITES, _ -> {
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
        owners.write(users, Row::of, Pool.WRITES, some -> sql.accounts().create(Tuples.ids(new TreeSet<>(some))));
        List<Imported> parts = new ArrayList<>();
        owners.write(users, Row::of, Pool.WRITES, some -> {
            // Erasure ends by making its user public, so none of the erased stays private.
            int imported = sql.accounts().makePrivateUnlessSet(Tuples.ids(some));
            int closed = sql.accounts().privateAmong(Tuples.ids(some)).size();
            parts.add(new Imported(imported, closed - imported, 0, some.size() - closed));
        });
        return parts.stream().reduce(Imported.NOTHING, Imported::plus);
    }
}
