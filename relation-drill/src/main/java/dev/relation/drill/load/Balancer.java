package dev.relation.drill.load;

import dev.relation.drill.history.Span;
import dev.relation.stack.plan.Instance;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Picks an instance for each call, as a load balancer would. One that leaves all calls unanswered is passed over until
 * it answers any, so the calls of the first moments still meet a frozen instance, and wake with it.
 */
final class Balancer {
    private static final long SILENCE_MS = 300;

    private final List<Instance> instances;
    private final Map<Instance, Long> silentSince = new ConcurrentHashMap<>();

    Balancer(List<Instance> instances) {
        this.instances = instances;
    }

    List<Instance> all() {
        return instances;
    }

    Instance pick() {
        List<Instance> answering = instances.stream().filter(this::answers).toList();
        return Users.oneOf(answering.isEmpty() ? instances : answering, ThreadLocalRandom.current());
    }

    void called(Instance instance) {
        silentSince.putIfAbsent(instance, Span.now());
    }

    void answered(Instance instance) {
        silentSince.remove(instance);
    }

    private boolean answers(Instance instance) {
        return Span.since(silentSince.getOrDefault(instance, Span.now())).millis() < SILENCE_MS;
    }
}
