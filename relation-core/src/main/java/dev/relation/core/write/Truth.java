package dev.relation.core.write;

import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Cause;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.write.receipt.Receipts;
import dev.relation.core.write.rule.Account;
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
     * @param receipts by log; whatever is noted in them is saved with the update
     */
    record Locked(Map<Long, Account> accounts, Map<Pair, Edge> edges, Set<Long> erased, Map<Long, Receipts> receipts) {}

    record Revision(Edge edge, Cause cause) {}

    /**
     * What a transaction writes.
     *
     * @param revisions in order of version, a pair as often as it changed
     * @param answers whether anyone gets the token, which is then needed even if there is no edge to write
     */
    record Update(Collection<Account> accounts, List<Revision> revisions, boolean answers) {}

    /** Locks the accounts that the pairs start from and the receipts of the logs, and commits durably what {@code decide} makes of them. */
    Token transact(int shard, Set<Pair> pairs, Set<Long> logs, Function<Locked, Update> decide);

    /** The present standing of each pair, in order. */
    List<Standing> standings(List<Pair> pairs);

    boolean isPrivate(long user);

    /** Going public also queues the job that accepts pending requests. Refuses an erased user. */
    Token setPrivate(long user, boolean isPrivate);

    /** Makes private those who have made no choice here. */
    Imported importPrivate(Set<Long> users);
}
