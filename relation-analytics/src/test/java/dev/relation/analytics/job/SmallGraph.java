package dev.relation.analytics.job;

import static dev.relation.analytics.SharedSpark.SPARK;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import scala.Tuple2;

/** A graph that answers by the definitions, as slowly as it likes. */
record SmallGraph(Set<Tuple2<Long, Long>> pairs) {
    /** Islands of differing density with some follows back, and ids that use all 63 bits. */
    static SmallGraph random(long seed) {
        var random = new Random(seed);
        var pairs = new LinkedHashSet<Tuple2<Long, Long>>();
        for (int follows : List.of(60, 18, 12, 3)) {
            long[] ids = random.longs(12, 1, Long.MAX_VALUE).toArray();
            if (pairs.isEmpty()) {
                ids[0] = 0;
                ids[1] = Long.MAX_VALUE;
            }
            for (int i = 0; i < follows; i++) {
                long one = ids[random.nextInt(ids.length)];
                long other = ids[random.nextInt(ids.length)];
                pairs.add(new Tuple2<>(one, other));
                pairs.add(random.nextInt(5) == 0 ? new Tuple2<>(other, one) : new Tuple2<>(one, other));
            }
        }
        pairs.removeIf(pair -> pair._1().equals(pair._2()));
        return new SmallGraph(pairs);
    }

    Follows onSpark() {
        return new Follows(SPARK.parallelizePairs(List.copyOf(pairs), 3), pairs.size());
    }

    List<Long> users() {
        return pairs.stream()
                .flatMap(pair -> Stream.of(pair._1(), pair._2()))
                .distinct()
                .toList();
    }

    <T> Map<Long, T> each(Function<Long, T> value) {
        return users().stream().collect(toMap(user -> user, value));
    }

    boolean follows(long from, long to) {
        return pairs.contains(new Tuple2<>(from, to));
    }

    List<Long> following(long user) {
        return users().stream().filter(other -> follows(user, other)).toList();
    }

    List<Long> followers(long user) {
        return users().stream().filter(other -> follows(other, user)).toList();
    }

    List<Long> neighbours(long user) {
        return bothLists(user).distinct().toList();
    }

    Map<Long, Long> distances(long from, Function<Long, List<Long>> next) {
        var distances = new HashMap<>(Map.of(from, 0L));
        var queue = new ArrayDeque<>(List.of(from));
        while (!queue.isEmpty()) {
            long user = queue.remove();
            for (long other : next.apply(user)) {
                if (distances.putIfAbsent(other, distances.get(user) + 1) == null) {
                    queue.add(other);
                }
            }
        }
        return distances;
    }

    long strongComponent(long user) {
        Set<Long> reached = distances(user, this::following).keySet();
        reached.retainAll(distances(user, this::followers).keySet());
        return Collections.min(reached);
    }

    /** The ordered pairs of a user's neighbours in which the first follows the second, or if undirected either does. */
    long linksAround(long user, boolean undirected) {
        List<Long> around = neighbours(user);
        return around.stream()
                .flatMap(one ->
                        around.stream().filter(other -> follows(one, other) || (undirected && follows(other, one))))
                .count();
    }

    Map<Long, Double> pageRank(double damping, int rounds) {
        int users = users().size();
        Map<Long, Double> before = rounds == 0 ? Map.of() : pageRank(damping, rounds - 1);
        return each(user -> rounds == 0
                ? 1.0 / users
                : (1 - damping) / users
                        + damping
                                * users().stream()
                                        .mapToDouble(other -> before.get(other) * chanceOfStep(other, user))
                                        .sum());
    }

    Map<Long, Long> communities(int rounds) {
        if (rounds == 0) {
            return each(user -> user);
        }
        Map<Long, Long> before = communities(rounds - 1);
        return each(user -> Collections.min(
                        bothLists(user)
                                .collect(groupingBy(before::get, counting()))
                                .entrySet(),
                        Map.Entry.<Long, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .getKey());
    }

    double modularity(Map<Long, Long> labels) {
        double count = pairs.size();
        double sum = 0;
        for (long from : users()) {
            for (long to : users()) {
                if (labels.get(from).equals(labels.get(to))) {
                    sum += (follows(from, to) ? 1 : 0)
                            - following(from).size() / count * followers(to).size();
                }
            }
        }
        return sum / count;
    }

    private double chanceOfStep(long from, long to) {
        long following = pairs.stream().filter(pair -> pair._1() == from).count();
        return following == 0 ? 1.0 / users().size() : follows(from, to) ? 1.0 / following : 0;
    }

    private Stream<Long> bothLists(long user) {
        return Stream.concat(following(user).stream(), followers(user).stream());
    }
}
