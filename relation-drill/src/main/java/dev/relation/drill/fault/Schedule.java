package dev.relation.drill.fault;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Deals faults from shuffled decks that hold each kind once, so that a long drill leaves none out. */
public final class Schedule {
    /** On both sides of the breakers' 0.3 s, max-staleness, the stores' deadlines and the leases. */
    private static final List<Integer> FREEZES_MS = List.of(200, 900, 1700, 3000, 4500, 7500);

    /** Starting again adds seconds to these. */
    private static final List<Integer> DEATHS_MS = List.of(0, 0, 1000, 3500);

    private Schedule() {}

    /** The faults of a seed. If any words are given, only those whose name holds one of them. */
    public static List<Fault> of(long seed, int count, List<String> only) {
        var random = new Random(seed);
        List<Fault> faults = new ArrayList<>();
        while (faults.size() < count) {
            List<Fault> deck = deck(random);
            deck.removeIf(fault -> !only.isEmpty() && only.stream().noneMatch(fault.name()::contains));
            if (deck.isEmpty()) {
                throw new IllegalArgumentException("no fault is named like " + String.join(" or ", only)
                        + "; there are "
                        + deck(random).stream().map(Fault::name).sorted().toList());
            }
            faults.addAll(deck);
        }
        return List.copyOf(faults.subList(0, count));
    }

    private static List<Fault> deck(Random random) {
        List<Fault> deck = new ArrayList<>();
        for (String member : List.of("redis", "neo4j", "mysql-0", "mysql-1", "server")) {
            deck.add(new Fault(Fault.Kind.KILL, member, oneOf(DEATHS_MS, random)));
            deck.add(new Fault(Fault.Kind.FREEZE, member, oneOf(FREEZES_MS, random)));
        }
        for (String copy : List.of("redis", "neo4j")) {
            deck.add(new Fault(Fault.Kind.WIPE, copy, Duration.ZERO));
            deck.add(new Fault(Fault.Kind.RESTORE, copy, Duration.ZERO));
        }
        for (String copy : List.of("follower", "redis", "neo4j")) {
            deck.add(new Fault(Fault.Kind.REBUILD, copy, Duration.ZERO));
        }
        deck.add(new Fault(Fault.Kind.STOP, "server", Duration.ZERO));
        Collections.shuffle(deck, random);
        return deck;
    }

    private static Duration oneOf(List<Integer> millis, Random random) {
        return Duration.ofMillis(millis.get(random.nextInt(millis.size())));
    }
}
