package dev.relation.redis;

import com.google.common.collect.MapMaker;
import dev.relation.core.guard.Futures;
import dev.relation.core.refusal.RefusedException;
import dev.relation.redis.Script.Call;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;

/** Asks nodes which server they are. One that has not answered is asked in the background, and holds up no lane. */
final class Probes {
    private final Scripts scripts;

    /** The latest question to each node that is away. */
    private final Map<Node, Future<String>> away = new MapMaker().weakKeys().makeMap();

    Probes(Scripts scripts) {
        this.scripts = scripts;
    }

    /** The start of the replication id, if the node answers and is a primary. */
    Optional<String> serverOf(Node node) {
        Future<String> pending = away.computeIfPresent(node, (_, asked) -> switch (asked.state()) {
            case RUNNING -> asked;
            case SUCCESS -> null;
            case FAILED, CANCELLED -> Futures.start(() -> ask(node));
        });
        if (pending != null) {
            return Optional.empty();
        }
        try {
            return Optional.of(ask(node));
        } catch (RefusedException e) {
            away.put(node, Futures.start(() -> ask(node)));
            return Optional.empty();
        }
    }

    private String ask(Node node) {
        return scripts.run(of(node)).text(0);
    }

    static Call of(Node node) {
        return Script.PROBE.call(Route.to(node), node.anyKey(), List.of());
    }
}
