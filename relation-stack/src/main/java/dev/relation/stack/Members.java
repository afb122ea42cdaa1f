package dev.relation.stack;

import dev.relation.stack.container.ContainerMember;
import dev.relation.stack.host.StackException;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.CondaPrograms;
import dev.relation.stack.member.Member;
import dev.relation.stack.member.ProcessMember;
import dev.relation.stack.plan.Extra;
import dev.relation.stack.plan.Instance;
import dev.relation.stack.plan.Plan;
import dev.relation.stack.plan.RedisShape;
import dev.relation.stack.plan.ServerSettings;
import dev.relation.stack.plan.Shape;
import dev.relation.stack.program.Kafka;
import dev.relation.stack.program.MySql;
import dev.relation.stack.program.MySqlReplica;
import dev.relation.stack.program.Neo4j;
import dev.relation.stack.program.OpenSearch;
import dev.relation.stack.program.Program;
import dev.relation.stack.program.Redis;
import dev.relation.stack.program.Sentinel;
import dev.relation.stack.program.Server;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The members that a plan calls for. */
record Members(Plan plan, List<Member> stores, List<Member> servers) {
    static Members of(Path home, Plan plan, StackOptions options) {
        var cache = Cache.ofUser(options.progress());
        boolean containers = needsContainers(cache);
        if (containers && (plan.shape().replica() || plan.shape().redis() != RedisShape.SINGLE)) {
            throw new StackException(
                    "a replica, Redis Cluster and Sentinel do not run under Docker: install micromamba");
        }
        var stores = new ArrayList<Member>();
        BiConsumer<String, Program> store = (name, program) -> stores.add(
                containers
                        ? new ContainerMember(home.resolve(name), program)
                        : new ProcessMember(home.resolve(name), program));
        for (int shard = 0; shard < plan.shards(); shard++) {
            store.accept("mysql-" + shard, new MySql(cache, plan, shard));
        }
        if (plan.shape().replica()) {
            store.accept(Failover.REPLICA, new MySqlReplica(new MySql(cache, plan, 0)));
        }
        for (int node = 0; node < plan.redisNodes().size(); node++) {
            store.accept(Shape.name("redis", node), new Redis(cache, plan, node));
        }
        for (int index = 0; index < plan.sentinels().size(); index++) {
            store.accept(Shape.name("sentinel", index), new Sentinel(cache, plan, index));
        }
        if (plan.shape().graph()) {
            store.accept("neo4j", new Neo4j(cache, plan.neo4j()));
        }
        if (plan.shape().has(Extra.KAFKA)) {
            store.accept(Extra.KAFKA.member(), new Kafka(cache, plan.kafka()));
        }
        if (plan.shape().has(Extra.SEARCH)) {
            store.accept(Extra.SEARCH.member(), new OpenSearch(cache, plan.search()));
        }
        String heap = plan.shape().instances() == 1 ? "2g" : "1g";
        var servers = new ArrayList<Member>();
        for (Instance instance : plan.instances()) {
            var server = new Server(
                    options.serverJar,
                    instance,
                    heap,
                    ServerSettings.of(plan, instance, options.serverSettings),
                    options.serverFlags);
            servers.add(new ProcessMember(home.resolve(instance.name()), server));
        }
        return new Members(plan, List.copyOf(stores), List.copyOf(servers));
    }

    List<Member> all() {
        return Stream.concat(stores.stream(), servers.stream()).toList();
    }

    boolean has(Member member) {
        return all().stream().anyMatch(own -> own.name().equals(member.name()));
    }

    boolean areRunning() {
        return all().stream().anyMatch(member -> member.state() != Member.State.STOPPED);
    }

    /** Only tests have Testcontainers on their class path. */
    private static boolean needsContainers(Cache cache) {
        return !CondaPrograms.areAvailable(cache)
                && Members.class.getResource("/org/testcontainers/Testcontainers.class") != null;
    }
}
