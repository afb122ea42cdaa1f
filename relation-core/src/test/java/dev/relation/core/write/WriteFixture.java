package dev.relation.core.write;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.reflect.Reflection;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.consistency.Gtid;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Cause;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Store;
import dev.relation.core.write.receipt.Receipts;
import dev.relation.core.write.rule.Account;
import dev.relation.core.write.rule.Rules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;

/** The write path over two shards that are maps. Ada is on one and Bob on the other. */
abstract class WriteFixture implements Truth {
    static final long ADA = 2;
    static final long BOB = 1;

    final Map<Pair, Edge> edges = new ConcurrentHashMap<>();
    final List<Cause> causes = new CopyOnWriteArrayList<>();
    final Set<Long> privateUsers = ConcurrentHashMap.newKeySet();
    final Set<Long> erased = ConcurrentHashMap.newKeySet();

    /** How many more transactions find each user's account locked. */
    final Multiset<Long> locked = ConcurrentHashMultiset.create();

    final Set<Integer> down = ConcurrentHashMap.newKeySet();
    volatile Relationship mirrored;

    private final Map<Long, Account> accounts = new HashMap<>();
    private final Map<Long, Receipts> receipts = new HashMap<>();
    private long commits;

    final SlotMap slots = SlotMap.even(2);
    final EdgeWriter writer = new EdgeWriter(slots, this, new Rules(10));
    final Standings standings = new Standings(slots, this);
    final PairActions actions =
            new PairActions(writer, standings, Reflection.newProxy(Store.class, (_, _, _) -> List.of(mirrored)));

    @AfterEach
    void stop() {
        writer.close();
        standings.close();
    }

    @CanIgnoreReturnValue
    Written act(long user, Action action, long other) {
        return actions.apply(new PairCommand(action, user, other));
    }

    Link link(long from, long to) {
        return edges.getOrDefault(new Pair(from, to), Edge.absent(new Pair(from, to)))
                .link();
    }

    @Override
    public synchronized Token transact(int shard, Set<Pair> pairs, Set<Long> logs, Function<Locked, Update> decide) {
        requireUp(shard);
        Set<Long> free = pairs.stream()
                .map(Pair::from)
                .distinct()
                .filter(user -> !locked.remove(user))
                .collect(Collectors.toSet());
        Update update = decide.apply(new Locked(
                Maps.toMap(free, user -> accounts.getOrDefault(user, new Account(user, 0, 0, 0))),
                Maps.filterKeys(edges, pairs::contains),
                erased,
                Maps.toMap(logs, log -> receipts.computeIfAbsent(log, Receipts::new))));
        update.accounts().forEach(account -> accounts.put(account.userId(), account));
        for (Revision revision : update.revisions()) {
            edges.put(revision.edge().pair(), revision.edge());
            causes.add(revision.cause());
        }
        return update.answers() ? Token.of(new Gtid(shard, new UUID(0, shard), ++commits)) : Token.NONE;
    }

    @Override
    public List<Standing> standings(List<Pair> pairs) {
        requireUp(slots.shardOf(pairs.getFirst().from()));
        return pairs.stream()
                .map(pair -> new Standing(isPrivate(pair.from()), link(pair.from(), pair.to())))
                .toList();
    }

    @Override
    public boolean isPrivate(long user) {
        return privateUsers.contains(user);
    }

    @Override
    public Token setPrivate(long user, boolean isPrivate) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Imported importPrivate(Set<Long> users) {
        throw new UnsupportedOperationException();
    }

    private void requireUp(int shard) {
        if (down.contains(shard)) {
            throw RefusedException.unavailable("down");
        }
    }
}
