package dev.relation.drill.history;

import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Collects a history from any number of threads. */
public final class Recorder {
    private final Queue<Write> writes = new ConcurrentLinkedQueue<>();
    private final Queue<Read> reads = new ConcurrentLinkedQueue<>();
    private final Queue<Span> syncs = new ConcurrentLinkedQueue<>();
    private final Queue<Audit> audits = new ConcurrentLinkedQueue<>();
    private final Queue<Outage> outages = new ConcurrentLinkedQueue<>();
    private volatile Optional<Move> move = Optional.empty();
    private volatile Optional<Published> published = Optional.empty();
    private volatile Optional<Searched> searched = Optional.empty();

    public void add(Write write) {
        writes.add(write);
    }

    public void add(Read read) {
        reads.add(read);
    }

    public void add(Audit audit) {
        audits.add(audit);
    }

    public void add(Outage outage) {
        outages.add(outage);
    }

    public void add(Move move) {
        this.move = Optional.of(move);
    }

    public void add(Published published) {
        this.published = Optional.of(published);
    }

    public void add(Searched searched) {
        this.searched = Optional.of(searched);
    }

    public void synced(Span span) {
        syncs.add(span);
    }

    public History history() {
        return new History(
                List.copyOf(writes),
                List.copyOf(reads),
                List.copyOf(syncs),
                List.copyOf(audits),
                List.copyOf(outages),
                move,
                published,
                searched);
    }
}
