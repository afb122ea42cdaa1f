package dev.relation.tests.contract;

import static dev.relation.tests.Patience.answerOf;
import static dev.relation.tests.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.relation.core.access.Caller;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.service.Call;
import dev.relation.core.service.Writes;
import dev.relation.core.service.admin.Imports;
import dev.relation.core.service.admin.Operations;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Source;
import dev.relation.core.store.Store;
import dev.relation.core.store.Tables;
import dev.relation.core.store.count.Counter;
import dev.relation.core.store.count.Counts;
import dev.relation.core.write.Action;
import dev.relation.core.write.PairCommand;
import dev.relation.core.write.Written;
import dev.relation.mysql.MySqlCluster;
import dev.relation.neo4j.Neo4jGraph;
import dev.relation.redis.RedisCache;
import dev.relation.tests.SharedService;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;

/** The running service as the test of a store sees it: writes go in at the top, and each store is read directly. */
public final class Backend {
    public static final Call ADMIN = new Call(new Caller.Admin(), Token.NONE, null);
    public static final List<Source> STORES = List.of(Source.MYSQL, Source.REDIS, Source.NEO4J);

    private final SharedService service = SharedService.get();

    public <T> T bean(Class<T> type) {
        return service.bean(type);
    }

    public long newUser() {
        return service.newUser();
    }

    public List<Long> newUsers(int count) {
        return service.newUsers(count);
    }

    public long newUserOn(int shard) {
        return LongStream.generate(service::newUser)
                .filter(user -> shardOf(user) == shard)
                .findFirst()
                .orElseThrow();
    }

    public int shardOf(long user) {
        return bean(SlotMap.class).shardOf(user);
    }

    public Written act(long user, Action action, long other) {
        return bean(Writes.class).apply(ADMIN, new PairCommand(action, user, other));
    }

    /** Those of one shard share a transaction or two, and so their times. */
    public void importFans(List<Long> fans, long star) {
        List<Imports.Fact> follows = Lists.transform(fans, fan -> Imports.Fact.follow(fan, star));
        bean(Imports.class).add(ADMIN, Imports.Shipment.of(follows));
    }

    public void sync() {
        eventually(() -> bean(Operations.class).sync(ADMIN));
    }

    public Page page(Source store, long user, ListKind kind, PageRequest request) {
        return read(store, each -> each.page(user, kind, request)).orElseThrow();
    }

    public List<Entry> list(Source store, long user, ListKind kind) {
        return Page.walk(request -> page(store, user, kind, request))
                .flatMap(page -> page.items().stream())
                .toList();
    }

    /** The users share a shard. */
    public List<Counts> counts(Source store, Long... users) {
        return read(store, each -> each.counts(List.of(users)));
    }

    public List<Relationship> relationships(Source store, long user, List<Long> others) {
        return read(store, each -> each.relationships(user, others));
    }

    /** The list as the rows of {@code following} between the user and these others give it. */
    public List<Entry> trueList(long user, Side side, List<Long> others) {
        return bean(Tables.class)
                .table(Side.OUT, bean(SlotMap.class).shards())
                .find(others.stream()
                        .filter(other -> other != user)
                        .map(other -> Pair.of(user, side, other))
                        .toList())
                .values()
                .stream()
                .filter(edge -> edge.link().following())
                .map(edge -> new Entry(edge.pair().other(side), edge.link().since()))
                .sorted(Comparator.comparingLong(Entry::since)
                        .thenComparingLong(Entry::userId)
                        .reversed())
                .toList();
    }

    /** Asserts the lists and counts of a user who has no relations but with these others. */
    public void assertTrue(Source store, long user, List<Long> others) {
        List<Entry> following = trueList(user, Side.OUT, others);
        List<Entry> followers = trueList(user, Side.IN, others);
        assertThat(list(store, user, ListKind.FOLLOWING))
                .as("following of %d in %s", user, store)
                .isEqualTo(following);
        assertThat(list(store, user, ListKind.FOLLOWERS))
                .as("followers of %d in %s", user, store)
                .isEqualTo(followers);
        assertThat(counts(store, user))
                .as("counts in %s", store)
                .containsExactly(new Counts(user, following.size(), followers.size()));
    }

    /** On a busy machine a store can miss its deadline, and here no other stands in for it. */
    private <T> T read(Source source, Function<Store, T> read) {
        Store store = switch (source) {
            case REDIS -> bean(RedisCache.class);
            case NEO4J -> bean(Neo4jGraph.class);
            default -> bean(MySqlCluster.class).store(bean(Counter.class));
        };
        return answerOf(() -> read.apply(store));
    }
}
