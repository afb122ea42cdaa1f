package dev.relation.tests.neo4j;

import static dev.relation.tests.Patience.answerOf;
import static org.awaitility.Awaitility.await;

import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.Position;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.neo4j.Neo4jConfiguration;
import dev.relation.neo4j.Neo4jGraph;
import dev.relation.tests.SharedStack;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.neo4j.driver.Driver;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** A graph on the shared Neo4j, which is empty before and after each test. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class GraphFixture {
    private static final AtomicLong HEARTBEATS = new AtomicLong();

    private final Map<Integer, Position> positions = new ConcurrentHashMap<>();
    private AnnotationConfigApplicationContext context;
    Neo4jGraph graph;
    Driver driver;

    @BeforeAll
    void connect() {
        context = start(_ -> {});
        graph = context.getBean(Neo4jGraph.class);
        driver = context.getBean(Driver.class);
        warmUp();
    }

    /** A server that has just started may miss a deadline while it plans its first statements. */
    void warmUp() {
        await().ignoreExceptions().until(() -> {
            empty();
            apply(follow(1, 2, 1));
            apply(unfollow(1, 2));
            return graph.replica(0).position().isPresent();
        });
        empty();
    }

    @AfterEach
    void empty() {
        cypher("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 10000 ROWS");
        cypher("MATCH (n) DELETE n");
        positions.clear();
    }

    @AfterAll
    void disconnect() {
        context.close();
    }

    static AnnotationConfigApplicationContext start(Consumer<AnnotationConfigApplicationContext> additions) {
        var context = new AnnotationConfigApplicationContext();
        context.getEnvironment()
                .getPropertySources()
                .addFirst(new MapPropertySource(
                        "stack", Map.copyOf(SharedStack.get().serverSettings())));
        context.register(Neo4jConfiguration.class);
        additions.accept(context);
        context.refresh();
        return context;
    }

    void apply(EdgeChange... changes) {
        apply(0, List.of(changes));
    }

    /** Applies the next batch of a source. */
    void apply(int source, List<EdgeChange> changes) {
        Position next = newPosition();
        graph.replica(source).apply(new ChangeBatch(positions.get(source), next, changes));
        positions.put(source, next);
    }

    Page page(long user, ListKind kind, Entry after, int limit) {
        return answerOf(() -> graph.page(user, kind, new PageRequest(after, limit)))
                .orElseThrow();
    }

    List<Entry> list(long user, ListKind kind) {
        return page(user, kind, Entry.TOP, PageRequest.MAX_LIMIT).items();
    }

    void cypher(String statement) {
        try (var session = driver.session()) {
            session.run(statement).consume();
        }
    }

    long number(String query) {
        try (var session = driver.session()) {
            return session.run(query).single().get(0).asLong();
        }
    }

    long users() {
        return number("MATCH (u:User) RETURN count(u)");
    }

    static Position newPosition() {
        return new Position.Streaming(1, "s", new Mark(0, GtidSet.EMPTY, HEARTBEATS.incrementAndGet()), List.of());
    }

    static EdgeChange follow(long from, long to, long since) {
        return change(from, to, Link.NONE.withState(FollowState.FOLLOWING, since));
    }

    static EdgeChange unfollow(long from, long to) {
        return change(from, to, Link.NONE);
    }

    static EdgeChange change(long from, long to, Link link) {
        return new EdgeChange(Side.OUT, 1, Link.NONE, new Edge(new Pair(from, to), 1, link, Marks.NONE));
    }
}
