package dev.relation.core.shard.move;

import dev.relation.core.consistency.Token;
import dev.relation.core.shard.Layout;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntConsumer;

/** The steps of a move that are SQL. Each can be repeated, and taken by two instances at once. */
public interface MoveStore {
    /** Where the server of this URL is, as {@code host:port/database}. */
    String address(String url);

    /** Makes an empty server ready to be the next shard, or refuses it and says why. */
    void admit(String address, Layout layout);

    /** Compares and sets, on the shard that {@linkplain Layout#source decides}. Refuses if it has another version. */
    void replace(Layout from, Layout to);

    /** Brings the shards up to this instance's layout, or it up to theirs. */
    void publish(List<Integer> shards);

    /** Copies the next rows of the leaving slots, and says how many; or nothing, if all have been copied once. */
    OptionalInt copyMore(Layout layout);

    /** Copies again some of the rows that have changed since the move began, and says whether many more have. */
    boolean catchUp(Layout layout);

    /** From now on, a copy that keeps its own position is rebuilt if it lacks these writes. */
    void requireOfCopies(Token drained);

    /** Gives the newcomer what the source knows of no one user: its receipts, and its last write to the leaving slots. */
    void bequeath(Layout layout, Token last);

    /** Deletes the rows of users who live elsewhere, and tells {@code afterStep} of each few. */
    void deleteStrays(int shard, Layout layout, IntConsumer afterStep);

    /** How many rows the latest move has copied. */
    long rowsCopied(Layout layout);
}
