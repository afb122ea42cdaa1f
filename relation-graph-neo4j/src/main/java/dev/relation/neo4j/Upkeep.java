package dev.relation.neo4j;

import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.PageRequest;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * One round of keeping the standby ready. Planning a query takes longer than a request waits, and a server forgets
 * its plans when it restarts or its schema changes, so each read is rehearsed after either.
 */
final class Upkeep implements Runnable {
    /** Neo4j keeps a plan for each order of magnitude of a list's length. */
    private static final List<Integer> LENGTHS = List.of(1, 5, 50, 500);

    /** No user has a negative id, so a rehearsal reads nothing. */
    private static final long NOBODY = -1;

    /** Listing the indexes costs Neo4j as much as many reads. */
    private static final int ROUNDS_PER_SCHEMA_CHECK = 10;

    private final Database database;
    private final Schema schema;
    private final Lists lists;
    private final Pairs pairs;
    private boolean rehearsed;
    private int rounds;

    Upkeep(Database database, Schema schema, Lists lists, Pairs pairs) {
        this.database = database;
        this.schema = schema;
        this.lists = lists;
        this.pairs = pairs;
    }

    @Override
    public void run() {
        // A round that fails may have met a restart.
        boolean wasRehearsed = rehearsed;
        rehearsed = false;
        if (wasRehearsed && ++rounds % ROUNDS_PER_SCHEMA_CHECK != 0) {
            database.ping();
        } else if (schema.ensure() || !wasRehearsed) {
            rehearseAll();
        }
        rehearsed = true;
    }

    private void rehearseAll() {
        var request = new PageRequest(Entry.TOP, PageRequest.DEFAULT_LIMIT);
        for (ListKind kind : ListKind.values()) {
            rehearse(() -> lists.page(NOBODY, kind, request));
        }
        for (int length : LENGTHS) {
            List<Long> users = LongStream.range(NOBODY - length, NOBODY).boxed().toList();
            rehearse(() -> lists.counts(users));
            rehearse(() -> pairs.relationships(NOBODY, users));
        }
        for (Side side : Side.values()) {
            rehearse(() -> lists.intersection(NOBODY, NOBODY, side, request));
        }
    }

    private void rehearse(Supplier<Object> read) {
        database.call(Database.DEADLINE, read);
    }
}
