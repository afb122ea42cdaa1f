package dev.relation.cdc;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.cdc.binlog.Tail;
import dev.relation.cdc.binlog.Transaction;
import dev.relation.core.consistency.Gtid;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.PersonChange;
import dev.relation.core.lane.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** A shard whose binlog is a list. Its engines deliver at once, so that a test decides the order of everything. */
final class FakeShard implements Origin, Tail.Starter {
    static final List<String> SCHEMA = List.of("CREATE TABLE following");

    final List<Run> runs = new ArrayList<>();
    final List<GtidSet> awaitedVisible = new ArrayList<>();
    final List<Mark> inheritance = new ArrayList<>();
    final Map<String, List<String>> schemas = new HashMap<>(Map.of("first", SCHEMA));
    List<String> schema = SCHEMA;
    UUID server;
    boolean hasLease = true;
    boolean resumes = true;

    private final int number;
    private final List<Transaction> binlog = new ArrayList<>();

    FakeShard(int number) {
        this.number = number;
        server = new UUID(0, number);
        beat();
    }

    final class Run implements Tail {
        private final Consumer<Transaction> sink;
        Optional<RuntimeException> failure = Optional.empty();
        boolean isStopped;
        boolean isStalled;
        private int next;

        private Run(int next, Consumer<Transaction> sink) {
            this.next = next;
            this.sink = sink;
        }

        void deliver() {
            while (!isStopped && !isStalled && next < binlog.size()) {
                sink.accept(binlog.get(next++));
            }
        }

        @Override
        public Optional<RuntimeException> failure() {
            return failure;
        }

        @Override
        public void stop() {
            isStopped = true;
        }
    }

    static List<EdgeChange> changes(Side side, int count) {
        var edge = new Edge(new Pair(1, 2), 1, Link.NONE.withState(FollowState.FOLLOWING, 1), Marks.NONE);
        return Collections.nCopies(count, new EdgeChange(side, 1, Link.NONE, edge));
    }

    @CanIgnoreReturnValue
    Transaction write(Side side, int count) {
        return commit(changes(side, count), List.of(), 0, Map.of(), Set.of());
    }

    @CanIgnoreReturnValue
    Transaction beatAt(long time) {
        return commit(List.of(), List.of(), time, Map.of(), Set.of());
    }

    @CanIgnoreReturnValue
    Transaction commit(
            List<EdgeChange> changes,
            List<PersonChange> people,
            long heartbeat,
            Map<Integer, Optional<Mark>> mirrored,
            Set<Side> lost) {
        int id = binlog.size() + 1;
        var transaction = new Transaction(
                server + ":" + id, server + ":1-" + id, schema, changes, people, heartbeat, mirrored, lost);
        binlog.add(transaction);
        runs.forEach(Run::deliver);
        return transaction;
    }

    /** Loses what came after the mark, whose GTIDs are then given out again. */
    void restoreTo(Mark mark) {
        binlog.removeIf(transaction -> !mark.gtids().containsAll(GtidSet.parse(transaction.id())));
    }

    Mark mark() {
        return new Mark(
                number,
                GtidSet.parse(server + ":1-" + binlog.size()),
                binlog.stream().mapToLong(Transaction::heartbeat).max().orElseThrow());
    }

    @Override
    public Tail start(GtidSet after, List<String> schema, Consumer<Transaction> sink) {
        var run = new Run(
                (int) binlog.stream()
                        .filter(each -> after.containsAll(GtidSet.parse(each.id())))
                        .count(),
                sink);
        runs.add(run);
        run.deliver();
        return run;
    }

    @Override
    public int shard() {
        return number;
    }

    @Override
    public Token beat() {
        return Token.of(Gtid.parse(number, beatAt(System.currentTimeMillis()).id()));
    }

    @Override
    public Position.Streaming checkpoint() {
        return new Position.Streaming(7, "first", mark(), List.of(mark()));
    }

    @Override
    public boolean canResume(Copy copy, Mark applied) {
        return resumes;
    }

    @Override
    public List<Mark> inheritance() {
        return inheritance;
    }

    @Override
    public void awaitVisible(GtidSet transactions) {
        awaitedVisible.add(transactions);
    }

    @Override
    public Optional<List<String>> schema(String name) {
        return Optional.ofNullable(schemas.get(name));
    }

    @Override
    public String saveSchema(List<String> statements) {
        String name = "saved" + schemas.size();
        schemas.put(name, statements);
        return name;
    }

    @Override
    public boolean holdsLease() {
        return hasLease;
    }

    @Override
    public boolean renewLease() {
        return hasLease;
    }

    @Override
    public void releaseLease() {
        hasLease = false;
    }

    @Override
    public boolean isUp() {
        return true;
    }

    @Override
    public boolean hasOtherInstances() {
        return false;
    }

    @Override
    public Login login() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Binlog binlog() {
        throw new UnsupportedOperationException();
    }
}
