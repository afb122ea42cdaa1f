package dev.relation.tests.redis;

import static dev.relation.tests.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.PositionStore;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Snapshots;
import dev.relation.redis.RedisCache;
import dev.relation.redis.RedisConfiguration;
import dev.relation.stack.Stack;
import dev.relation.tests.SharedStack;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.springframework.boot.data.redis.autoconfigure.DataRedisAutoConfiguration;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.data.redis.core.StringRedisTemplate;

/** The cache on the real Redis, with a model in place of MySQL. Its epoch is its own, so it starts empty. */
final class Rig implements AutoCloseable {
    static final LaneId LANE = LaneId.of(Copy.REDIS, 0);

    /** For tests of something else than the deadline, which a busy machine must not fail. */
    private static final String AMPLE_DEADLINE = "spring.data.redis.timeout=10s";

    final Model model;
    final LaneBoard board = new LaneBoard();
    final RedisCache cache;

    private final Map<String, String> settings;
    private final Positions positions;
    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

    static Rig withDefaults() {
        return on(SharedStack.get());
    }

    static Rig withCap(int cap) {
        return on(SharedStack.get(), AMPLE_DEADLINE, "relation.redis.list-cap=" + cap);
    }

    static Rig patient() {
        return on(SharedStack.get(), AMPLE_DEADLINE);
    }

    static Rig on(Stack stack, String... overrides) {
        return new Rig(settings(stack, overrides), new Model(), new Positions());
    }

    /** Another instance of the same service. */
    Rig another() {
        return new Rig(settings, model, positions);
    }

    private static Map<String, String> settings(Stack stack, String... overrides) {
        Map<String, String> settings = new HashMap<>(stack.serverSettings());
        for (String override : overrides) {
            int sign = override.indexOf('=');
            settings.put(override.substring(0, sign), override.substring(sign + 1));
        }
        return settings;
    }

    private Rig(Map<String, String> settings, Model model, Positions positions) {
        this.settings = settings;
        this.model = model;
        this.positions = positions;
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("rig", Map.copyOf(settings)));
        context.registerBean(SlotMap.class, () -> SlotMap.even(1));
        context.registerBean(Snapshots.class, () -> model);
        context.registerBean(PositionStore.class, () -> positions);
        context.registerBean(LaneBoard.class, () -> board);
        context.register(RedisConfiguration.class, DataRedisAutoConfiguration.class);
        context.refresh();
        cache = context.getBean(RedisCache.class);
        board.post(LANE, positions.load(LANE).orElseGet(this::newEpoch));
    }

    /** Posts the stored position on the board. */
    void learn() {
        board.refresh(cache.replica(0));
    }

    /** Runs the lane here, from the model's new changes on, until the reads are not refused. */
    void feedUntil(Runnable reads) {
        List<EdgeChange> changes = model.takeChanges();
        eventually(() -> deliver(changes));
        eventually(() -> {
            deliver(List.of());
            learn();
            reads.run();
        });
    }

    /** Moves the lane to a new epoch, of which the board does not learn. */
    Position.Streaming newEpoch() {
        Position.Streaming next = new Position.Streaming(
                UUID.randomUUID().getLeastSignificantBits(), "schema", new Mark(0, GtidSet.EMPTY, 0), List.of());
        positions.stored = next;
        return next;
    }

    Position position() {
        return cache.replica(0).position().orElseThrow();
    }

    /** Does what the lane does with the model's new changes. */
    void deliver() {
        deliver(model.takeChanges());
    }

    void deliver(List<EdgeChange> changes) {
        var from = (Position.Streaming) position();
        Mark next = new Mark(0, GtidSet.EMPTY, from.mark().heartbeat() + 1);
        var to = new Position.Streaming(from.epoch(), from.schema(), next, List.of());
        cache.replica(0).apply(new ChangeBatch(from, to, changes));
    }

    Optional<Page> followers(long user, Entry after, int limit) {
        return cache.page(user, ListKind.FOLLOWERS, new PageRequest(after, limit));
    }

    /** The ids on a first page. */
    List<Long> followers(long user, int limit) {
        return ids(followers(user, Entry.TOP, limit).orElseThrow());
    }

    static List<Long> ids(Page page) {
        return page.items().stream().map(Entry::userId).toList();
    }

    /** Reads a page of followers, the counts and a relationship, and compares them with the model. */
    void assertRight(long user, long other) {
        PageRequest first = new PageRequest(Entry.TOP, 20);
        assertThat(cache.page(user, ListKind.FOLLOWERS, first)).contains(model.page(user, Side.IN, first));
        assertThat(cache.relationships(user, List.of(other))).containsExactly(model.relationship(user, other));
        assertThat(cache.counts(List.of(user))).containsExactly(model.counts(user));
    }

    void assertNoLoad(Runnable reads) {
        int before = model.loads();
        reads.run();
        assertThat(model.loads()).as("loads").isEqualTo(before);
    }

    /** Redis itself, to look behind the cache or to damage it. */
    StringRedisTemplate redis() {
        return context.getBean(StringRedisTemplate.class);
    }

    @Override
    public void close() {
        context.close();
    }

    private static final class Positions implements PositionStore {
        volatile Position stored;

        @Override
        public Optional<Position> load(LaneId lane) {
            return Optional.ofNullable(stored);
        }

        @Override
        public synchronized void move(LaneId lane, Position from, Position to) {
            if (!Objects.equals(stored, from)) {
                throw new FencedException(lane);
            }
            stored = to;
        }
    }
}
