package dev.relation.stack.program;

import static dev.relation.stack.plan.Plan.SENTINEL_MASTER;

import dev.relation.stack.host.Folders;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.CondaPrograms;
import dev.relation.stack.plan.Endpoint;
import dev.relation.stack.plan.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import redis.clients.jedis.Jedis;

/** One of the sentinels. It is told of all the others and of the replica, so it can fail over from the start. */
public record Sentinel(Cache cache, Plan plan, int index) implements Program {
    /** The node that the sentinels take for the primary; without them, one that takes itself for it, or the first. */
    public static int primary(Plan plan) {
        List<Endpoint> nodes = plan.redisNodes();
        for (Endpoint sentinel : plan.sentinels()) {
            List<?> address = ask(sentinel, redis -> redis.sentinelGetMasterAddrByName(SENTINEL_MASTER));
            for (Endpoint node : nodes) {
                if (address.contains(Integer.toString(node.port()))) {
                    return nodes.indexOf(node);
                }
            }
        }
        return nodes.stream()
                .filter(node -> ask(node, Jedis::role).contains("master"))
                .mapToInt(nodes::indexOf)
                .findFirst()
                .orElse(0);
    }

    @Override
    public List<Integer> ports() {
        return List.of(endpoint().port());
    }

    @Override
    public List<String> prepare(Path folder, Path log) throws IOException, InterruptedException {
        Endpoint own = endpoint();
        Endpoint primary = plan.redisNodes().get(primary(plan));
        var settings = new StringBuilder("""
                bind %2$s
                port %3$d
                requirepass %4$s
                sentinel myid %5$s
                sentinel monitor %1$s %2$s %6$d 2
                sentinel auth-pass %1$s %4$s
                sentinel down-after-milliseconds %1$s 1000
                sentinel failover-timeout %1$s 3000
                """.formatted(
                        SENTINEL_MASTER, own.host(), own.port(), own.password(), RedisCalls.id(own), primary.port()));
        for (Endpoint node : plan.redisNodes()) {
            if (!node.equals(primary)) {
                settings.append(
                        "sentinel known-replica %s %s %d\n".formatted(SENTINEL_MASTER, node.host(), node.port()));
            }
        }
        for (Endpoint other : plan.sentinels()) {
            if (!other.equals(own)) {
                settings.append("sentinel known-sentinel %s %s %d %s\n"
                        .formatted(SENTINEL_MASTER, other.host(), other.port(), RedisCalls.id(other)));
            }
        }
        Path file = Folders.writePrivate(folder.resolve("sentinel.conf"), settings.toString());
        return List.of(CondaPrograms.path(cache, "redis-server"), file.toString(), "--sentinel");
    }

    @Override
    public boolean probe() throws IOException {
        return RedisCalls.call(endpoint(), Jedis::ping).equals("PONG");
    }

    private Endpoint endpoint() {
        return plan.sentinels().get(index);
    }

    private static List<?> ask(Endpoint server, Function<Jedis, List<?>> command) {
        try {
            return RedisCalls.call(server, command);
        } catch (IOException down) {
            return List.of();
        }
    }
}
