package dev.relation.core.write.job;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.write.Imported;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stored jobs, and the steps of them that are not edge commands. */
public interface JobStore {
    /** A request as the mirror has it. */
    record Request(Entry entry, long version) {}

    /** Some of the jobs on a shard, in an order of the store's own. */
    List<Job> pending(int shard, @Nullable Job after, int limit);

    /** Removes the job, unless it has been asked for again. */
    void finish(Job job);

    /** The next requests to a user, or none if the user is private. Waits for a mirror batch that is under way. */
    List<Request> requestsToAccept(long user, Entry after, int limit);

    /** Marks the user as erased on their own shard, and queues the job. */
    @CanIgnoreReturnValue
    Token beginErasure(long user);

    /** Begins the erasure of those users who are not erased yet. */
    Imported importErased(Set<Long> users);

    /** Once this returns, no write on the shard gives the user a relation. */
    void markErased(int shard, long user);

    void clearSettings(long user);

    /** Deletes those rows of the pairs that are tombstones, from {@code following} (OUT) or {@code follower} (IN). */
    void deleteTombstones(Side side, List<Pair> pairs);
}
