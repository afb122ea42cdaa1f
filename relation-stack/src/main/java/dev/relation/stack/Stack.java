package dev.relation.stack;

import static java.util.Objects.requireNonNullElse;

import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Io;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.host.StackException;
import dev.relation.stack.install.Cache;
import dev.relation.stack.member.Member;
import dev.relation.stack.plan.Instance;
import dev.relation.stack.plan.Plan;
import dev.relation.stack.plan.ServerSettings;
import dev.relation.stack.plan.Shape;
import dev.relation.stack.program.Neo4j;
import dev.relation.stack.program.Replication;
import dev.relation.stack.program.Sentinel;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * MySQL shards, Redis, Neo4j, any extras and the servers, on loopback, with their files in one home folder.
 *
 * {@snippet :
 * Stack stack = Stack.up(home, StackOptions.defaults().withFreePorts().withServer(jar));
 * String token = stack.plan().tokens().admin();
 * stack.member("redis").freeze();
 * stack.purge();
 * }
 *
 * The members outlive this JVM, so the caller must see to {@link #down} or {@link #purge}.
 */
public final class Stack {
    private static final String PLAN = "stack.properties";
    private static final String LOCK = "stack.lock";

    private final Path home;
    private final StackOptions options;
    private volatile Members members;

    private Stack(Path home, Plan plan, StackOptions options) {
        this.home = home;
        this.options = options;
        this.members = Members.of(home, plan, options);
    }

    /**
     * Creates a stack in an empty or missing folder, or takes the one that is there, and starts whatever of it is not
     * running. Returns when all is ready; on failure, nothing that this call started is left running.
     */
    public static Stack up(Path folder, StackOptions options) {
        Path home = folder.toAbsolutePath().normalize();
        Io.attempt("start the stack in " + home, () -> {
            requireStackOrEmpty(Folders.createPrivate(home));
            Folders.whileLocked(home.resolve(LOCK), () -> start(home, options));
        });
        return open(home, options).orElseThrow();
    }

    /** The stack in a folder, running or not, with the ports and the shape that it has. Starts nothing. */
    public static Optional<Stack> open(Path folder, StackOptions options) {
        Path home = folder.toAbsolutePath().normalize();
        return Optional.of(home.resolve(PLAN))
                .filter(Files::exists)
                .map(file -> new Stack(home, Plan.load(file), options));
    }

    public Path home() {
        return home;
    }

    /** Addresses, credentials and tokens. */
    public Plan plan() {
        return members.plan();
    }

    /** The address of each instance, in the order of their names. */
    public List<URI> urls() {
        return plan().instances().stream().map(Instance::url).toList();
    }

    /** The same address, unless it is that of an instance which is stopped or frozen while another runs. */
    public URI runningInPlaceOf(URI url) {
        List<URI> running = IntStream.range(0, urls().size())
                .filter(index -> members.servers().get(index).state() == Member.State.RUNNING)
                .mapToObj(urls()::get)
                .toList();
        return running.isEmpty() || running.contains(url) || !urls().contains(url) ? url : running.getFirst();
    }

    /** The Spring settings that the first instance is started with. */
    public Map<String, String> serverSettings() {
        return ServerSettings.of(plan(), plan().instances().getFirst(), options.serverSettings);
    }

    /** The stores, and the servers if there is a jar to start them from. */
    public List<Member> members() {
        return options.serverJar == null ? members.stores() : members.all();
    }

    public Member member(String name) {
        return members().stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("this stack has no " + name + ", only "
                        + String.join(", ", members().stream().map(Member::name).toList())));
    }

    /** The Redis node that the sentinels now take for the primary. */
    public Member redisPrimary() {
        return member(Shape.name("redis", Sentinel.primary(plan())));
    }

    /** Starts one more MySQL server, empty, and gives its JDBC URL. The service uses it once it is told to. */
    public String addShard() {
        locked("add a shard to", () -> {
            Plan grown = plan().withAddedShard();
            grown.save(home.resolve(PLAN));
            members = Members.of(home, grown, options);
            member("mysql-" + (grown.shards() - 1)).start();
        });
        return plan().mysqlShards().getLast().url();
    }

    /** Kills a shard's primary, brings its replica up under the same name and address, and gives that a new replica. */
    public void promote(String shard) {
        var failover = new Failover(home, member(shard), replicaOf(shard), new Replication(plan()));
        locked("promote the replica in", () -> failover.run(options.progress()));
    }

    /**
     * Cuts a shard's replica off, so that a promotion loses what is written from now on. Starting both members mends
     * that; a primary that restarts alone waits for its replica again.
     */
    public void detachReplica(String shard) {
        replicaOf(shard);
        new Replication(plan()).detach();
    }

    private Member replicaOf(String shard) {
        if (!shard.equals(Failover.PRIMARY) || !plan().shape().replica()) {
            throw new IllegalArgumentException(
                    shard + " has no replica: only mysql-0 has one, in a stack made by 'up --replica'");
        }
        return member(Failover.REPLICA);
    }

    /**
     * Builds a graph with Neo4j's offline importer, and restarts Neo4j with that in place of what it holds.
     *
     * @param arguments the importer's, whose files are in {@code input}
     */
    public void importGraph(Path input, List<String> arguments) {
        var graph = new Neo4j(Cache.ofUser(options.progress()), plan().neo4j());
        locked(
                "load the graph of",
                () -> graph.build(
                        graphFolder(), input, arguments, member("neo4j").log()));
        settleGraph();
    }

    /** Restarts Neo4j with a graph that has been built for it, and clears away one that a killed import left unfinished. */
    public void settleGraph() {
        locked("load the graph of", () -> {
            Neo4j.abandonBuild(graphFolder());
            if (Neo4j.hasNewGraph(graphFolder())) {
                member("neo4j").kill();
                member("neo4j").start();
            }
        });
    }

    private Path graphFolder() {
        return home.resolve("neo4j");
    }

    /** Stops every member gracefully, and keeps the data. */
    public void down() {
        locked("stop", () -> {
            // A frozen store would hold up the server's last writes.
            members.stores().stream()
                    .filter(store -> store.state() == Member.State.FROZEN)
                    .forEach(Member::thaw);
            members.servers().parallelStream().forEach(Member::stop);
            Neo4j.abandonBuild(graphFolder());
            members.stores().parallelStream().forEach(Member::stop);
        });
    }

    /** Kills every member and deletes the stack's files, and then the home unless something else was put there. */
    public void purge() {
        locked("purge", () -> {
            members.servers().forEach(Member::delete);
            Neo4j.abandonBuild(graphFolder());
            members.stores().forEach(Member::delete);
            Files.delete(home.resolve(PLAN));
            Files.delete(home.resolve(LOCK));
            try {
                Files.delete(home);
            } catch (DirectoryNotEmptyException e) {
                options.progress().accept("Kept " + home + ", which holds other files");
            }
        });
    }

    private static void start(Path home, StackOptions options) throws IOException, InterruptedException {
        Optional<Members> before = open(home, options).map(stack -> stack.members);
        Plan plan = before.map(present -> new Replanning(home, present).planFor(options))
                .orElseGet(() -> Plan.generate(
                        requireNonNullElse(options.port, StackOptions.DEFAULT_PORT), options.shapeFrom(Shape.DEFAULT)));
        var stack = new Stack(home, plan, options);
        stack.requireFreePorts();
        // Before the plan is saved, so that no kill leaves a server running with the settings of the old one.
        before.filter(present ->
                        !present.plan().shape().extras().equals(plan.shape().extras()))
                .ifPresent(present -> present.servers().parallelStream().forEach(Member::stop));
        before.stream()
                .flatMap(present -> present.all().stream())
                .filter(member -> !stack.members.has(member))
                .forEach(Member::delete);
        plan.save(home.resolve(PLAN));
        // A server's first commits would time out while the primary still waits for its replica.
        boolean storesFirst = plan.shape().replica() && options.serverJar != null;
        Startup.run(
                storesFirst ? List.of(stack.members.stores(), stack.members.servers()) : List.of(stack.members()),
                options.progress());
    }

    private void requireFreePorts() {
        for (Member member : members()) {
            for (int port : member.ports()) {
                if (member.state() == Member.State.STOPPED && !Loopback.isFree(port)) {
                    boolean inRow = plan().httpPort() <= port && port <= plan().lastPort();
                    throw new StackException("port " + port + " is in use, and "
                            + (inRow
                                    ? "the stack needs %d to %d: free it or choose another first port"
                                            .formatted(plan().httpPort(), plan().lastPort())
                                    : "the service knows " + member.name() + " by it: free it"));
                }
            }
        }
    }

    /** Reads the plan anew under the lock, since another process may have added members. */
    private void locked(String verb, Io action) {
        if (Files.exists(home.resolve(PLAN))) {
            Io.attempt(
                    verb + " the stack in " + home,
                    () -> Folders.whileLocked(home.resolve(LOCK), () -> {
                        members = Members.of(home, Plan.load(home.resolve(PLAN)), options);
                        action.run();
                    }));
        }
    }

    /** A purge deletes by name, so it must never meet a stranger's {@code redis} or {@code server} folder. */
    private static void requireStackOrEmpty(Path home) throws IOException {
        try (var entries = Files.list(home)) {
            if (entries.findAny().isPresent()
                    && !Files.exists(home.resolve(LOCK))
                    && !Files.exists(home.resolve(PLAN))) {
                throw new StackException(home + " holds other files: a new stack needs an empty folder");
            }
        }
    }
}
