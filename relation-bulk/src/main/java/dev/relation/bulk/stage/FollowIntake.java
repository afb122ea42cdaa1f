package dev.relation.bulk.stage;

import java.nio.file.Path;

/** Passes on the follows of an input as they come, with no staging. */
public final class FollowIntake implements Staging.Intake {
    @FunctionalInterface
    public interface Sink {
        void add(long follower, long followed);
    }

    private final Path folder;
    private final Sink sink;
    private long rejected;

    public FollowIntake(Path folder, Sink sink) {
        this.folder = folder;
        this.sink = sink;
    }

    @Override
    public void add(Fact fact) {
        if (fact.kind() == Kind.FOLLOW) {
            sink.add(fact.user(), fact.other());
        }
    }

    @Override
    public void countRejected() {
        rejected++;
    }

    @Override
    public Path folder() {
        return folder;
    }

    public long rejected() {
        return rejected;
    }
}
