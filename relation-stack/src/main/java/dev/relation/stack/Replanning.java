package dev.relation.stack;

import dev.relation.stack.host.StackException;
import dev.relation.stack.plan.Plan;
import dev.relation.stack.plan.Shape;
import java.nio.file.Path;
import java.util.Locale;

/** What a later {@code up} may change in the stack that is there. */
record Replanning(Path home, Members present) {
    Plan planFor(StackOptions options) {
        Plan plan = present.plan();
        Shape has = plan.shape();
        Shape asked = options.shapeFrom(has);
        int port = options.port == null || options.port == Plan.FREE_PORTS ? plan.httpPort() : options.port;
        refuseIf(
                asked.shards() != has.shards() && asked.shards() != plan.shards(),
                "has its data on %d shards: grow it with 'shards add', or purge it to start again with %d"
                        .formatted(plan.shards(), asked.shards()));
        refuseIf(asked.replica() != has.replica(), "was made without a replica: purge it to start again with one");
        refuseIf(
                asked.redis() != has.redis(),
                "was made with a %s Redis: purge it to start again with another"
                        .formatted(has.redis().name().toLowerCase(Locale.ROOT)));
        if (present.areRunning()) {
            refuseIf(
                    port != plan.httpPort(),
                    "is running on port %d: take it down to move it, or use another home for a second one"
                            .formatted(plan.httpPort()));
            refuseIf(
                    asked.instances() < has.instances(),
                    "is running with %d instances: take it down to go on with fewer".formatted(has.instances()));
            refuseIf(
                    asked.graph() != has.graph(),
                    "is running %s Neo4j: take it down to change that".formatted(has.graph() ? "with" : "without"));
        }
        return plan.changedTo(
                port,
                new Shape(has.shards(), asked.instances(), has.redis(), has.replica(), asked.graph(), asked.extras()));
    }

    private void refuseIf(boolean conflict, String reason) {
        if (conflict) {
            throw new StackException("the stack in " + home + " " + reason);
        }
    }
}
