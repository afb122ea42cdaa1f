package dev.relation.stack;

import static java.util.Objects.requireNonNullElse;

import dev.relation.stack.container.ContainerMember;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Io;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.host.StackException;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.CondaPrograms;
import dev.relation.stack.member.Member;
import dev.relation.stack.member.ProcessMember;
import dev.relation.stack.plan.Plan;
import dev.relation.stack.program.MySql;
import dev.relation.stack.program.Neo4j;
import dev.relation.stack.program.Program;
import dev.relation.stack.program.Redis;
import dev.relation.stack.program.Server;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * MySQL shards, Redis, Neo4j and the server, on loopback, with their files in one home folder.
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
    private final Plan plan;
    private final StackOptions options;
    private final List<Member> stores = new ArrayList<>();
    private final Member server;
    private final Neo4j graph;

    private Stack(Path home, Plan plan, StackOptions options) {
        this.home = home;
        this.plan = plan;
        this.options = options;
        var cache = Cache.ofUser(options.progress());
        BiFunction<Path, Program, Member> store = needsContainers(cache) ? ContainerMember::new : ProcessMember::new;
        for (int shard = 0; shard < plan.shards(); shard++) {
            stores.add(store.apply(home.resolve("mysql-" + shard), new MySql(cache, plan, shard)));
        }
        stores.add(store.apply(home.resolve("redis"), new Redis(cache, plan.redis())));
        graph = new Neo4j(cache, plan.neo4j());
        if (options.neo4j()) {
            stores.add(store.apply(home.resolve("neo4j"), graph));
        }
        server = new ProcessMember(
                home.resolve("server"), new Server(options.serverJar(), plan, serverSettings(), options.serverFlags()));
    }

    /**
     * Creates a stack in an empty or missing folder, or takes the one that is there, and starts whatever of it is not
     * running. Returns when all is ready; on failure, nothing that this call started is left running.
     */
    public static Stack up(Path folder, StackOptions options) {
        Path home = folder.toAbsolutePath().normalize();
        Io.attempt("start the stack in " + home, () -> {
            requireStackOrEmpty(Folders.createPrivate(home));
            Folders.whileLocked(home.resolve(LOCK), () -> new Stack(home, planFor(home, options), options).start());
        });
        return open(home, options).orElseThrow();
    }

    /** The stack in a folder, running or not, with the ports and shards that it has. Starts nothing. */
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
        return plan;
    }

    /** The Spring settings that the server is started with. */
    public Map<String, String> serverSettings() {
        var settings = new HashMap<>(plan.serverSettings());
        settings.putAll(options.serverSettings());
        return Map.copyOf(settings);
    }

    /** The shards, Redis, Neo4j, and the server if there is a jar to start it from. */
    public List<Member> members() {
        var members = new ArrayList<>(stores);
        if (options.serverJar() != null) {
            members.add(server);
        }
        return List.copyOf(members);
    }

    public Member member(String name) {
        return members().stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("this stack has no " + name + ", only "
                        + String.join(", ", members().stream().map(Member::name).toList())));
    }

    /**
     * Builds a graph with Neo4j's offline importer, and restarts Neo4j with that in place of what it holds.
     *
     * @param arguments the importer's, whose files are in {@code input}
     */
    public void importGraph(Path input, List<String> arguments) {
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
            stores.stream()
                    .filter(store -> store.state() == Member.State.FROZEN)
                    .forEach(Member::thaw);
            server.stop();
            Neo4j.abandonBuild(graphFolder());
            stores.parallelStream().forEach(Member::stop);
        });
    }

    /** Kills every member and deletes the stack's files, and then the home unless something else was put there. */
    public void purge() {
        locked("purge", () -> {
            server.delete();
            Neo4j.abandonBuild(graphFolder());
            stores.forEach(Member::delete);
            Files.delete(home.resolve(PLAN));
            Files.delete(home.resolve(LOCK));
            try {
                Files.delete(home);
            } catch (DirectoryNotEmptyException e) {
                options.progress().accept("Kept " + home + ", which holds other files");
            }
        });
    }

    private void start() throws IOException, InterruptedException {
        for (Member member : members()) {
            for (int port : member.ports()) {
                if (member.state() == Member.State.STOPPED && !Loopback.isFree(port)) {
                    throw new StackException(
                            "port %d is in use, and the stack needs %d to %d: free it or choose another first port"
                                    .formatted(port, plan.httpPort(), plan.lastPort()));
                }
            }
        }
        plan.save(home.resolve(PLAN));
        Startup.run(members(), options.progress());
    }

    private boolean isRunning() {
        return server.state() != Member.State.STOPPED
                || stores.stream().anyMatch(store -> store.state() != Member.State.STOPPED);
    }

    private void locked(String verb, Io action) {
        if (Files.exists(home.resolve(PLAN))) {
            Io.attempt(verb + " the stack in " + home, () -> Folders.whileLocked(home.resolve(LOCK), action));
        }
    }

    /** Only tests have Testcontainers on their class path. */
    private static boolean needsContainers(Cache cache) {
        return !CondaPrograms.areAvailable(cache)
                && Stack.class.getResource("/org/testcontainers/Testcontainers.class") != null;
    }

    private static Plan planFor(Path home, StackOptions options) {
        return open(home, options)
                .map(Stack::adjustedPlan)
                .orElseGet(() -> Plan.generate(
                        requireNonNullElse(options.port(), StackOptions.DEFAULT_PORT),
                        requireNonNullElse(options.shards(), StackOptions.DEFAULT_SHARDS)));
    }

    private Plan adjustedPlan() {
        if (options.shards() != null && options.shards() != plan.shards()) {
            throw new StackException("the stack in %s has its data on %d shards: purge it to start again with %d"
                    .formatted(home, plan.shards(), options.shards()));
        }
        Integer port = options.port();
        if (port == null || port == Plan.FREE_PORTS || port == plan.httpPort()) {
            return plan;
        }
        if (isRunning()) {
            throw new StackException(
                    "the stack in %s is running on port %d: take it down to move it, or use another home for a second one"
                            .formatted(home, plan.httpPort()));
        }
        return plan.movedTo(port);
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
