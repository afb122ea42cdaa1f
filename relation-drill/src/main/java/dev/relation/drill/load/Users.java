package dev.relation.drill.load;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** Who takes part. Regulars do most things, and the crowd begins by following the celebrity. */
final class Users {
    static final long CELEBRITY = Long.MAX_VALUE;

    /** Half of the ids are odd numbers above 2^53, which a double cannot hold. */
    static final List<Long> REGULARS = LongStream.range(0, 60)
            .mapToObj(n -> n % 2 == 0 ? n : (1L << 60) + n)
            .toList();

    static final List<Long> PRIVATE = REGULARS.subList(0, 12);
    static final List<Long> CROWD = LongStream.range(1000, 1150).boxed().toList();

    /** They act only if there is a Kafka, and only on strangers. */
    static final List<Long> STREAMERS = LongStream.range(2000, 2006).boxed().toList();

    private static final long FIRST_VISITOR = 1_000_000;

    private final List<Long> visitors = new CopyOnWriteArrayList<>();
    private final AtomicLong lastStranger = new AtomicLong(1_000_000_000);

    static <T> T oneOf(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A regular other than this user. */
    static long regularBeside(long user, Random random) {
        long other = oneOf(REGULARS, random);
        return other == user ? regularBeside(user, random) : other;
    }

    /** A user who comes, does a few things, and then goes public or is erased. */
    synchronized long newVisitor() {
        visitors.add(FIRST_VISITOR + visitors.size());
        return visitors.getLast();
    }

    /** A user who never acts, and whom nobody has met. */
    long newStranger() {
        return lastStranger.incrementAndGet();
    }

    /** The celebrity, the regulars and the visitors, one of whom is in every relation of the crowd's. */
    Iterable<Long> leads() {
        return Iterables.concat(List.of(CELEBRITY), REGULARS, visitors());
    }

    /** Oldest first. */
    List<Long> visitors() {
        return List.copyOf(visitors);
    }
}
