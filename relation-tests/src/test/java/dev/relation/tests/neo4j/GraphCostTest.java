package dev.relation.tests.neo4j;

import static dev.relation.core.paging.ListKind.FOLLOWERS;
import static dev.relation.core.paging.ListKind.FOLLOWING;
import static dev.relation.core.paging.ListKind.REQUESTS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.Replica;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.PageRequest;
import dev.relation.neo4j.Neo4jGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Query;
import org.neo4j.driver.summary.QueryProfile;

/** Records the statements that the graph sends, and has Neo4j count the work in each. */
class GraphCostTest extends GraphFixture {
    private static final long STAR = 0;
    private static final long OTHER_STAR = 1;
    private static final long FANS = 3000;
    private static final long FAN = 1500;
    private static final long MAX_HITS = 300;

    private final List<Query> sent = new CopyOnWriteArrayList<>();

    @Test
    void nothingWalksTheListsOfACelebrity() {
        List<EdgeChange> changes = new ArrayList<>();
        for (long fan = 2; fan < FANS; fan++) {
            changes.add(follow(fan, STAR, 10));
            changes.add(follow(fan, OTHER_STAR, fan));
            changes.add(follow(STAR, fan, 10));
            changes.add(change(FANS + fan, STAR, Link.NONE.withState(FollowState.REQUESTED, 10)));
        }
        Lists.partition(changes, 4000).forEach(batch -> apply(0, batch));

        try (var context = start(more -> more.registerBean(Driver.class, () -> new Wiretap(sent::add).on(driver)))) {
            Neo4jGraph watched = context.getBean(Neo4jGraph.class);
            // Ends its upkeep, whose statements would be recorded too.
            watched.close();
            var top = new PageRequest(Entry.TOP, 20);
            for (ListKind kind : List.of(FOLLOWERS, REQUESTS)) {
                var deep = new PageRequest(new Entry(kind == REQUESTS ? FANS + FAN : FAN, 10), 20);
                assertCheap(() -> watched.page(STAR, kind, top));
                assertCheap(() -> watched.page(STAR, kind, deep));
            }
            assertCheap(() -> watched.page(OTHER_STAR, FOLLOWERS, new PageRequest(new Entry(FAN, FAN), 20)));
            assertCheap(() -> watched.page(FAN, FOLLOWING, top));
            assertCheap(() -> watched.counts(List.of(STAR, OTHER_STAR)));
            assertCheap(() -> watched.relationships(STAR, List.of(FAN, FANS + FAN)));
            assertCheap(() -> watched.relationships(FAN, List.of(STAR, OTHER_STAR)));
            assertCheap(() -> watched.intersection(FAN, STAR, Side.IN, top));
            assertCheap(() -> watched.intersection(FAN, STAR, Side.OUT, top));
            assertCheap(() -> watched.scan(new Pair(FAN, STAR), 20));

            Replica replica = watched.replica(0);
            List<EdgeChange> writes =
                    List.of(unfollow(FAN, STAR), follow(FAN + 1, STAR, 11), follow(9 * FANS, STAR, 12));
            assertCheap(() -> replica.apply(new ChangeBatch(replica.position().orElseThrow(), newPosition(), writes)));
        }
    }

    private void assertCheap(Runnable call) {
        sent.clear();
        call.run();
        List<Query> queries = List.copyOf(sent);
        assertThat(queries).isNotEmpty();
        try (var session = driver.session();
                var undone = session.beginTransaction()) {
            for (Query query : queries) {
                if (!query.text().contains("SHOW INDEXES")) {
                    var summary = undone.run(query.withText("PROFILE " + query.text()))
                            .consume();
                    assertThat(hits(summary.queryProfile().orElseThrow()))
                            .as(query.text())
                            .isLessThan(MAX_HITS);
                }
            }
        }
    }

    private static long hits(QueryProfile step) {
        return step.dbHits().orElse(0)
                + step.children().stream().mapToLong(GraphCostTest::hits).sum();
    }
}
