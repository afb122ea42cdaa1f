package dev.relation.drill.load;

import com.google.common.collect.Iterables;
import dev.relation.drill.history.Action;
import dev.relation.drill.history.Command;
import dev.relation.drill.history.Span;
import dev.relation.stack.plan.Extra;
import dev.relation.stack.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The clients of a drill. Each takes a step at a steady pace, or as soon as its last one ends if that is later. */
public final class Workload implements AutoCloseable {
    private static final int WRITERS = 24;
    private static final int READERS = 16;

    /** The steps a second that each kind of client takes in all, for every call a second that is asked for. */
    private static final double WRITER_STEPS = 0.28;

    private static final double READER_STEPS = 0.32;
    private static final double VISITOR_STEPS = 0.025;
    private static final double NAMER_STEPS = 0.02;

    /** For each streamer and at any rate, since its follows add up and must stay under the limit. */
    private static final double STREAMER_STEPS_PER_SECOND = 0.5;

    private final Admin admin;
    private final Random seeds;
    private final Users users = new Users();
    private final Auditor auditor;
    private final Optional<Topics> topics;
    private final boolean hasSearch;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final AtomicReference<@Nullable RuntimeException> crash = new AtomicReference<>();

    /** Each step shares it, and an audit takes it. */
    private final ReadWriteLock floor = new ReentrantReadWriteLock(true);

    private volatile boolean isOver;

    public Workload(Admin admin, Plan plan, long seed) {
        this.admin = admin;
        seeds = new Random(seed);
        auditor = new Auditor(newClient(), users, newRandom());
        topics = plan.shape().has(Extra.KAFKA) ? Optional.of(new Topics(plan.kafka())) : Optional.empty();
        hasSearch = plan.shape().has(Extra.SEARCH);
    }

    /** Sets up the users and starts the clients, who make about this many calls a second. */
    public void start(int rate) throws InterruptedException {
        Client client = newClient();
        for (long user : Users.PRIVATE) {
            Admin.require("make a user private", client.write(Command.onAccount(user, Action.GO_PRIVATE)));
        }
        admin.importFollows(Stream.concat(Users.CROWD.stream(), Users.REGULARS.stream())
                .map(fan -> new Command(fan, Action.FOLLOW, Users.CELEBRITY))
                .toList());
        for (int i = 0; i < WRITERS; i++) {
            play(new Writer(newClient(), newRandom()), rate * WRITER_STEPS / WRITERS);
        }
        for (int i = 0; i < READERS; i++) {
            play(new Reader(newClient(), newRandom()), rate * READER_STEPS / READERS);
        }
        play(new Visitor(newClient(), users, newRandom()), rate * VISITOR_STEPS);
        topics.ifPresent(kafka -> Users.STREAMERS.forEach(user -> play(
                new Streamer(user, newClient(), users, kafka, admin.recorder(), newRandom(), () -> isOver),
                STREAMER_STEPS_PER_SECOND)));
        if (hasSearch) {
            for (long user : Iterables.concat(Users.REGULARS, Users.CROWD)) {
                // Some stay without a name, or get one only when they have follows.
                if (user % 5 != 0) {
                    Admin.require("name a user", client.write(Command.onAccount(user, Action.RENAME)));
                }
            }
            play(new Namer(newClient(), users, newRandom()), rate * NAMER_STEPS);
        }
    }

    /** Holds the clients, syncs, and records an audit of some users or all. Gives the service's own complaints. */
    public List<String> audit(boolean everyone) throws InterruptedException {
        floor.writeLock().lockInterruptibly();
        try {
            RuntimeException failure = crash.get();
            if (failure != null) {
                throw new IllegalStateException("A client of the drill failed", failure);
            }
            Optional<String> obstacle = admin.awaitRecovery();
            if (obstacle.isPresent()) {
                return List.of(obstacle.get());
            }
            if (!everyone) {
                admin.recorder().add(auditor.sample());
                return List.of();
            }
            admin.recorder().add(auditor.everyone());
            topics.ifPresent(kafka -> admin.recorder().add(kafka.read()));
            if (hasSearch) {
                admin.recorder().add(new Searcher(admin.http(), users).searchEveryone());
            }
            return admin.verifyEveryone();
        } finally {
            floor.writeLock().unlock();
        }
    }

    /** Lets each client finish its step, since a write that was cut off would be missing from the history. */
    @Override
    public void close() {
        isOver = true;
        threads.close();
        topics.ifPresent(Topics::close);
    }

    private void play(Role role, double stepsPerSecond) {
        long paceMs = Math.round(1000 / stepsPerSecond);
        Random random = newRandom();
        var _ = threads.submit(() -> {
            long spent = 0;
            while (!isOver) {
                Thread.sleep(Math.max(0, paceMs / 2 + random.nextLong(paceMs) - spent));
                spent = step(role);
            }
            return role;
        });
    }

    /** Gives the milliseconds that it took. */
    private long step(Role role) throws InterruptedException {
        floor.readLock().lockInterruptibly();
        long start = Span.now();
        try {
            role.step();
        } catch (RuntimeException e) {
            crash.set(e);
        } finally {
            floor.readLock().unlock();
        }
        return Span.since(start).millis();
    }

    private Client newClient() {
        return new Client(admin.http(), admin.recorder());
    }

    private Random newRandom() {
        return new Random(seeds.nextLong());
    }
}
