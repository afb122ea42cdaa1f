package dev.relation.tests.model;

import static dev.relation.v1.RelationProto.Source.SOURCE_MYSQL;
import static dev.relation.v1.RelationProto.Source.SOURCE_NEO4J;
import static dev.relation.v1.RelationProto.Source.SOURCE_REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Lists;
import dev.relation.client.Action;
import dev.relation.client.AdminClient;
import dev.relation.client.Counts;
import dev.relation.client.Refusal;
import dev.relation.client.RelationClient;
import dev.relation.client.RelationException;
import dev.relation.client.Relationship;
import dev.relation.client.Written;
import dev.relation.tests.SharedService;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each race runs on many fresh pairs, on one shard and across two, with either side given a head start. */
class RacesTest {
    private static final int ROUNDS = 120;
    private static final int AT_ONCE = 4;
    private static final int MAX_HEAD_START_NANOS = 6_000_000;
    private static final int FOLLOW_LIMIT = 10_000;

    private record Duel(long star, long fan) {}

    private final SharedService service = SharedService.get();
    private final RelationClient client =
            RelationClient.connect(service.grpc(), service.tokens().admin());
    private final Random random = new Random(1);

    @AfterEach
    void close() {
        client.close();
    }

    @Test
    void blockAgainstFollowLeavesNoFollow() {
        List<Duel> duels = duels();
        race(duels, this::blockAndSeeNoTie, duel -> unless(Refusal.BLOCKED, () -> client.follow(duel.fan, duel.star)));
        expectEverywhere(duels, RacesTest::onlyBlocked);
    }

    @Test
    void blockAgainstANewRequestLeavesNoRequest() {
        List<Duel> duels = privateDuels();
        race(duels, this::blockAndSeeNoTie, duel -> unless(Refusal.BLOCKED, () -> client.follow(duel.fan, duel.star)));
        expectEverywhere(duels, RacesTest::onlyBlocked);
    }

    @Test
    void blockAgainstAPendingRequestLeavesNothingToAccept() {
        List<Duel> duels = requestedDuels();
        race(
                duels,
                this::blockAndSeeNoTie,
                duel -> unless(Refusal.NO_REQUEST, () -> client.accept(duel.star, duel.fan)));
        expectEverywhere(duels, RacesTest::onlyBlocked);
    }

    @Test
    void acceptAgainstCancelNeverRevivesTheRequest() {
        List<Duel> duels = requestedDuels();
        race(
                duels,
                duel -> unless(Refusal.NO_REQUEST, () -> client.accept(duel.star, duel.fan)),
                duel -> assertThat(client.unfollow(duel.fan, duel.star).changed())
                        .isTrue());
        expectEverywhere(duels, duel -> withFan(duel, false, false));
    }

    @Test
    void acceptAgainstAConditionalCancelHasOneWinner() {
        List<Duel> duels = requestedDuels();
        Map<Duel, Long> versions = new ConcurrentHashMap<>();
        each(
                duels,
                duel -> versions.put(duel, client.follow(duel.fan, duel.star).version()));
        Map<Duel, Boolean> accepted = new ConcurrentHashMap<>();
        Map<Duel, Boolean> cancelled = new ConcurrentHashMap<>();
        race(
                duels,
                duel -> accepted.put(duel, unless(Refusal.NO_REQUEST, () -> client.accept(duel.star, duel.fan))),
                duel -> cancelled.put(
                        duel,
                        unless(
                                Refusal.VERSION_CONFLICT,
                                () -> client.apply(
                                        Action.UNFOLLOW.of(duel.fan, duel.star).ifVersion(versions.get(duel))))));
        assertThat(duels).allMatch(duel -> !accepted.get(duel).equals(cancelled.get(duel)));
        assertThat(accepted.values()).as("each side wins sometimes").contains(true, false);
        expectEverywhere(duels, duel -> withFan(duel, accepted.get(duel), false));
    }

    @Test
    void goingPublicAgainstANewRequestLeavesNoRequestPending() {
        List<Duel> duels = privateDuels();
        race(duels, duel -> client.setPrivate(duel.star, false), duel -> client.follow(duel.fan, duel.star));
        expectEverywhere(duels, duel -> withFan(duel, true, false));
    }

    @Test
    void erasureAgainstFollowLeavesNoRelationAndNoCount() {
        List<Long> leavers = service.newUsers(4);
        List<Long> others = new CopyOnWriteArrayList<>();
        List<Runnable> racers = new ArrayList<>();
        for (long leaver : leavers) {
            racers.add(() -> followUntilErased(others, other -> client.follow(other, leaver)));
            racers.add(() -> followUntilErased(others, other -> client.follow(other, leaver)));
            racers.add(() -> followUntilErased(others, other -> client.follow(leaver, other)));
            racers.add(() -> {
                await().until(() -> client.counts(leaver).followers() > 5);
                client.erase(leaver);
            });
        }
        together(racers);
        client.admin().sync();
        others.addAll(leavers);
        for (RelationClient store : stores()) {
            for (List<Long> some : Lists.partition(others, 500)) {
                assertThat(store.counts(some)).allMatch(counts -> counts.following() == 0 && counts.followers() == 0);
            }
            for (long leaver : leavers) {
                assertThat(store.followers(leaver)).isEmpty();
                assertThat(store.following(leaver)).isEmpty();
            }
        }
    }

    @Test
    void theLimitAgainstParallelFollowsAdmitsExactlyTheRoomLeft() {
        long fan = service.newUser();
        int room = 5;
        client.admin()
                .importFollows(Lists.transform(
                        service.newUsers(FOLLOW_LIMIT - room), star -> new AdminClient.Follow(fan, star)));
        for (int round = 0; round < 5; round++) {
            List<Long> stars = service.newUsers(40);
            // A pending request takes up room too.
            each(stars.subList(0, 10), star -> client.setPrivate(star, true));
            List<Long> admitted = new CopyOnWriteArrayList<>();
            together(Lists.transform(stars, star -> () -> {
                if (unless(Refusal.FOLLOW_LIMIT, () -> client.follow(fan, star))) {
                    admitted.add(star);
                }
            }));
            assertThat(admitted).hasSize(room);
            each(admitted, star -> client.unfollow(fan, star));
        }
        client.admin().sync();
        assertThat(stores())
                .allSatisfy(store -> assertThat(store.counts(fan).following()).isEqualTo(FOLLOW_LIMIT - room));
    }

    private void blockAndSeeNoTie(Duel duel) {
        client.block(duel.star, duel.fan);
        // A repeat answers from the rows of both, with no copy in between.
        assertThat(client.block(duel.star, duel.fan).relationship()).isEqualTo(onlyBlocked(duel));
    }

    private void followUntilErased(List<Long> others, Function<Long, Written> follow) {
        await().pollInterval(Duration.ofMillis(1)).until(() -> {
            long other = service.newUser();
            others.add(other);
            return !unless(Refusal.ERASED, () -> follow.apply(other));
        });
    }

    private void expectEverywhere(List<Duel> duels, Function<Duel, Relationship> expected) {
        client.admin().sync();
        for (RelationClient store : stores()) {
            each(duels, duel -> {
                Relationship tie = expected.apply(duel);
                int follows = tie.followedBy() ? 1 : 0;
                assertThat(store.relationship(duel.star, duel.fan)).isEqualTo(tie);
                assertThat(store.counts(List.of(duel.star, duel.fan)))
                        .containsExactly(new Counts(duel.star, 0, follows), new Counts(duel.fan, follows, 0));
            });
        }
    }

    private static Relationship onlyBlocked(Duel duel) {
        return withFan(duel, false, true);
    }

    private static Relationship withFan(Duel duel, boolean followedBy, boolean blocking) {
        return new Relationship(duel.fan, false, followedBy, false, false, blocking, false, false);
    }

    private List<RelationClient> stores() {
        return Stream.of(SOURCE_MYSQL, SOURCE_REDIS, SOURCE_NEO4J)
                .map(client::pinnedTo)
                .toList();
    }

    private List<Duel> duels() {
        return Stream.generate(() -> new Duel(service.newUser(), service.newUser()))
                .limit(ROUNDS)
                .toList();
    }

    private List<Duel> privateDuels() {
        List<Duel> duels = duels();
        each(duels, duel -> client.setPrivate(duel.star, true));
        return duels;
    }

    private List<Duel> requestedDuels() {
        List<Duel> duels = privateDuels();
        each(
                duels,
                duel -> assertThat(client.follow(duel.fan, duel.star)
                                .relationship()
                                .requested())
                        .isTrue());
        return duels;
    }

    private void race(List<Duel> duels, Consumer<Duel> one, Consumer<Duel> other) {
        each(duels, duel -> {
            int lead = random.nextInt(-MAX_HEAD_START_NANOS, MAX_HEAD_START_NANOS);
            together(List.of(() -> after(-lead, one, duel), () -> after(lead, other, duel)));
        });
    }

    private static void after(long nanos, Consumer<Duel> side, Duel duel) {
        LockSupport.parkNanos(nanos);
        side.accept(duel);
    }

    /** Whether the write went through. Any refusal but the one named fails the test. */
    private static boolean unless(Refusal allowed, Supplier<Written> write) {
        try {
            return write.get().changed();
        } catch (RelationException e) {
            if (e.refusal() != allowed) {
                throw e;
            }
            return false;
        }
    }

    private static <T> void each(List<T> items, Consumer<T> action) {
        for (List<T> wave : Lists.partition(items, AT_ONCE)) {
            together(Lists.transform(wave, item -> () -> action.accept(item)));
        }
    }

    private static void together(List<Runnable> tasks) {
        CompletableFuture.allOf(tasks.stream()
                        .map(task -> CompletableFuture.runAsync(task, Thread::startVirtualThread))
                        .toArray(CompletableFuture[]::new))
                .join();
    }
}
