package dev.relation.stack.program;

import dev.relation.stack.host.Daemon;
import dev.relation.stack.host.Folders;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.CondaPrograms;
import dev.relation.stack.plan.Endpoint;
import dev.relation.stack.plan.Plan;
import dev.relation.stack.plan.RedisShape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import redis.clients.jedis.Jedis;

/** One node of the cache: a Redis that starts empty, unless it is being restored. */
public record Redis(Cache cache, Plan plan, int node) implements CopyProgram {
    public static final String DUMP = "dump.rdb";

    private static final int SLOTS = 16384;

    /** A node that has not joined the others by then is taken as ready, since they may be down. */
    private static final int JOIN_SECONDS = 6;

    /** The settings that do not depend on where the server runs. */
    public String configuration() {
        return """
                requirepass %s
                maxmemory 512mb
                maxmemory-policy allkeys-lru
                save ""
                """.formatted(endpoint().password());
    }

    @Override
    public List<Integer> ports() {
        return plan.shape().redis() == RedisShape.CLUSTER
                ? List.of(endpoint().port(), plan.clusterBusPort(node))
                : List.of(endpoint().port());
    }

    @Override
    public List<String> prepare(Path folder, Path log) throws IOException, InterruptedException {
        Path data = Files.createDirectories(folder.resolve(DATA));
        String place = "bind %s\nport %d\ndir %s\n"
                .formatted(endpoint().host(), endpoint().port(), DATA);
        String part = switch (plan.shape().redis()) {
            case SINGLE -> "";
            case CLUSTER -> joinCluster(data);
            case SENTINEL -> joinPair();
        };
        Path file = Folders.writePrivate(folder.resolve("redis.conf"), configuration() + place + part);
        return List.of(CondaPrograms.path(cache, "redis-server"), file.toString());
    }

    @Override
    public boolean probe() throws IOException {
        return call(Jedis::ping).equals("PONG") && (hasJoined() || uptimeSeconds() >= JOIN_SECONDS);
    }

    /** A restored dump is loaded once only. */
    @Override
    public void started(Path folder) throws IOException {
        Files.deleteIfExists(folder.resolve(DATA).resolve(DUMP));
    }

    @Override
    public void backUp(Daemon server, Path data, Path target) throws IOException {
        save();
        Files.move(data.resolve(DUMP), Files.createDirectory(target).resolve(DUMP));
    }

    /** Has the server write its dump. */
    public void save() throws IOException {
        call(Jedis::save);
    }

    /** Writes out the whole cluster, so that a new, wiped or moved node has its place with no meeting to arrange. */
    private String joinCluster(Path data) throws IOException {
        List<Endpoint> nodes = plan.redisNodes();
        var table = new StringBuilder();
        for (int each = 0; each < nodes.size(); each++) {
            table.append("%s %s@%d %s - 0 0 %d connected %d-%d\n"
                    .formatted(
                            RedisCalls.id(nodes.get(each)),
                            nodes.get(each).address(),
                            plan.clusterBusPort(each),
                            each == node ? "myself,master" : "master",
                            each + 1,
                            SLOTS * each / nodes.size(),
                            SLOTS * (each + 1) / nodes.size() - 1));
        }
        table.append("vars currentEpoch %d lastVoteEpoch 0\n".formatted(nodes.size()));
        Folders.writePrivate(data.resolve("nodes.conf"), table.toString());
        return """
                cluster-enabled yes
                cluster-port %d
                cluster-node-timeout 2000
                cluster-require-full-coverage no
                """.formatted(plan.clusterBusPort(node));
    }

    /** A former primary comes back as the replica, where the sentinels would leave it a second primary for seconds. */
    private String joinPair() {
        Endpoint primary = plan.redisNodes().get(Sentinel.primary(plan));
        String role = primary.equals(endpoint()) ? "" : "replicaof " + primary.host() + " " + primary.port();
        return """
                masterauth %s
                repl-diskless-sync-delay 0
                rdb-del-sync-files yes
                %s
                """.formatted(primary.password(), role);
    }

    private boolean hasJoined() throws IOException {
        return switch (plan.shape().redis()) {
            case SINGLE -> true;
            case CLUSTER -> call(Jedis::clusterInfo).contains("cluster_state:ok");
            case SENTINEL -> !call(Jedis::info).contains("master_link_status:down");
        };
    }

    private long uptimeSeconds() throws IOException {
        String field = "uptime_in_seconds:";
        return call(Jedis::info)
                .lines()
                .filter(line -> line.startsWith(field))
                .mapToLong(line -> Long.parseLong(line.substring(field.length())))
                .sum();
    }

    private Endpoint endpoint() {
        return plan.redisNodes().get(node);
    }

    private String call(Function<Jedis, String> command) throws IOException {
        return RedisCalls.call(endpoint(), command);
    }
}
