package dev.relation.core.write;

import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.rule.Account;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The tables {@code account} and {@code following}.  */
public interface Truth {
    /**
     * What a transaction holds locked.
     *
     * @param accounts lacks those that another transaction has locked, and those whose slot is leaving the shard or has left
     * @param edges lacks those that have no row
     * @param erased which of the users on either end are erased
     */
    record Locked(Map<Long, Account> accounts, Map<Pair, Edge> edges, Set<Long> erased) {}

    /**
     * What a transaction writes.
     *
     * @param edges in order of version, a pair as often as it changed
     * @param answers whether anyone gets the token, which is then needed even if there is no edge to write
     */
    record Update(Collection<Account> accounts, List<Edge> edges, boolean answers) {}

    /** Locks the accounts that the pairs start from, and commits durably what {@code decide} makes of them. */
    Token transact(int shard, Set<Pair> pairs, Function<Locked, Update> decide);

    /** The present standing of each pair, in order. */
    List<Standing> standings(List<Pair> pairs);

    boolean isPrivate(long user);

    /** Going public also queues the job that accepts pending requests. Refuses an erased user. */
    Token setPrivate(long user, boolean isPrivate);

    /** Makes private those who have made no choice here. */
    Imported importPrivate(Set<Long> users);
}
