package dev.relation.tests.neo4j;

import static dev.relation.core.paging.ListKind.FOLLOWERS;
import static dev.relation.core.paging.ListKind.FOLLOWING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.guard.Futures;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.paging.Entry;
import dev.relation.core.store.count.Counts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphReplicaTest extends GraphFixture {
    @Test
    void aFollowAndUnfollowInOneBatchLeaveNothing() {
        apply(follow(1, 2, 10), unfollow(1, 2), unfollow(3, 4), follow(3, 4, 11));

        assertThat(graph.scan(null, 10)).map(Edge::pair).containsExactly(new Pair(3, 4));
        assertThat(users()).isEqualTo(2);
    }

    @Test
    void aUserGoesWithTheirLastRelationship() {
        apply(follow(1, 2, 10), change(3, 2, Link.NONE.withMuting(true, 5)));

        apply(unfollow(1, 2));
        assertThat(users()).isEqualTo(2);

        apply(change(3, 2, Link.NONE));
        assertThat(users()).isZero();
    }

    @Test
    void aBatchDeliveredTwiceIsFencedAndReadsGoOn() {
        Replica replica = graph.replica(0);
        var first = new ChangeBatch(null, newPosition(), List.of(follow(1, 2, 10)));
        var second = new ChangeBatch(first.to(), newPosition(), List.of(unfollow(1, 2)));
        var heartbeat = new ChangeBatch(second.to(), newPosition(), List.of());
        List<ChangeBatch> batches = List.of(first, second, heartbeat);
        batches.forEach(replica::apply);

        for (int round = 0; round < 4; round++) {
            batches.forEach(
                    batch -> assertThatThrownBy(() -> replica.apply(batch)).isInstanceOf(FencedException.class));
        }

        assertThat(list(1, FOLLOWING)).isEmpty();
        assertThat(replica.position()).hasValue(heartbeat.to());
        assertThat(graph.replica(1).position()).isEmpty();
    }

    @Test
    void aRebuildAppliesEdgesWithoutMovingItsMarker() {
        Replica replica = graph.replica(0);
        var marker = Position.Rebuilding.anew();
        replica.apply(new ChangeBatch(null, marker, List.of()));

        replica.apply(new ChangeBatch(marker, marker, List.of(follow(1, 2, 10))));

        assertThat(replica.position()).hasValue(marker);
        assertThat(list(1, FOLLOWING)).containsExactly(new Entry(2, 10));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ofTwoRacersOnOnePositionExactlyOneWins(boolean withEdges) {
        Replica replica = graph.replica(0);
        int rounds = 20;
        for (int round = 0; round < rounds; round++) {
            Position from = replica.position().orElse(null);
            List<CompletableFuture<Optional<Position>>> racers = LongStream.of(2 * round + 1, 2 * round + 2)
                    .mapToObj(fan ->
                            new ChangeBatch(from, newPosition(), withEdges ? List.of(follow(fan, 0, 1)) : List.of()))
                    .map(batch -> Futures.start(() -> reached(replica, batch)))
                    .toList();

            assertThat(racers.stream().flatMap(racer -> racer.join().stream()).toList())
                    .containsExactly(replica.position().orElseThrow());
        }
        assertThat(list(0, FOLLOWERS)).hasSize(withEdges ? rounds : 0);
    }

    @Test
    void lanesThatAddAndRemoveTheSameUsersNeverFail() {
        List<CompletableFuture<Void>> lanes = IntStream.range(0, 3)
                .mapToObj(source -> CompletableFuture.runAsync(
                        () -> {
                            var random = new Random(source);
                            var stars = new ArrayList<>(
                                    LongStream.range(10, 30).boxed().toList());
                            for (int round = 0; round <= 20; round++) {
                                Collections.shuffle(stars, random);
                                boolean follows = round % 2 == 0;
                                apply(
                                        source,
                                        stars.stream()
                                                .map(star -> follows ? follow(source, star, 1) : unfollow(source, star))
                                                .toList());
                            }
                        },
                        Thread::startVirtualThread))
                .toList();
        lanes.forEach(CompletableFuture::join);

        assertThat(graph.counts(LongStream.range(10, 30).boxed().toList()))
                .extracting(Counts::followers)
                .containsOnly(3L);
        assertThat(users()).isEqualTo(23);
    }

    @Test
    void aPositionIsNotReportedBeforeItsEdgesCanBeRead() {
        Replica replica = graph.replica(0);
        apply();
        for (long round = 1; round <= 3; round++) {
            long time = round;
            Optional<Position> before = replica.position();
            var writing = CompletableFuture.runAsync(
                    () -> apply(
                            0,
                            LongStream.rangeClosed(1, 3000)
                                    .mapToObj(fan -> follow(fan, 0, time))
                                    .toList()),
                    Thread::startVirtualThread);

            await().pollInterval(Duration.ofMillis(1))
                    .ignoreExceptions()
                    .until(() -> !replica.position().equals(before));

            assertThat(page(0, FOLLOWERS, Entry.TOP, 1).items()).containsExactly(new Entry(3000, time));
            writing.join();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE (a)-[:Follow {from_id: 1, to_id: 2, follow_time: 10}]->(b)",
                "CREATE (a)-[:Request {from_id: 1, to_id: 2, request_time: 10}]->(b)",
                "CREATE (a)-[:Block]->(b)",
                "SET r.follow_time = 11",
                "SET r.follow_time = 'noon'",
                "REMOVE r.to_id"
            })
    void damageIsSeenAndOverwritten(String damage) {
        var follow = follow(1, 2, 10);
        Pair pair = follow.after().pair();
        apply(follow);

        cypher("MATCH (a)-[r:Follow]->(b) " + damage);
        assertThat(graph.find(List.of(pair)).get(pair).link())
                .isNotEqualTo(follow.after().link());

        apply(follow);
        assertThat(graph.find(List.of(pair, pair)).get(pair).link())
                .isEqualTo(follow.after().link());
        assertThat(list(2, FOLLOWERS)).containsExactly(new Entry(1, 10));
        assertThat(number("MATCH ()-[r]->() RETURN count(r)")).isOne();
    }

    private static Optional<Position> reached(Replica replica, ChangeBatch batch) {
        try {
            replica.apply(batch);
            return Optional.of(batch.to());
        } catch (FencedException e) {
            return Optional.empty();
        }
    }
}
