package dev.relation.tests.grpc;

import static dev.relation.tests.grpc.Wire.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.relation.client.AdminClient;
import dev.relation.client.Entry;
import dev.relation.client.FollowerFeed;
import dev.relation.client.Origin;
import dev.relation.client.Refusal;
import dev.relation.client.RelationClient;
import dev.relation.tests.SharedService;
import dev.relation.v1.RelationProto.ListKind;
import dev.relation.v1.RelationProto.Source;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The Java client against the real service. */
class ClientTest {
    private static final int FANS = 2500;

    private static SharedService service;
    private static RelationClient client;
    private static long star;
    private static List<Long> fans;

    @BeforeAll
    static void gatherFans() {
        service = SharedService.get();
        client = RelationClient.connect(service.grpc(), service.tokens().admin());
        star = service.newUser();
        fans = service.newUsers(FANS);
        client.admin().importFollows(Lists.transform(fans, fan -> new AdminClient.Follow(fan, star)));
        client.admin().sync();
    }

    @AfterAll
    static void close() {
        client.close();
    }

    @Test
    void aListIsReadOnlyAsFarAsItIsWalked() {
        List<Origin> pages = new ArrayList<>();
        Stream<Entry> followers = client.withOriginListener(pages::add).followers(star).stream();
        assertThat(pages).isEmpty();
        assertThat(followers.limit(100).toList()).hasSize(100);
        assertThat(pages).hasSize(1);
    }

    @Test
    void theStreamGivesWhatThePagesGive() {
        List<Entry> paged = client.followers(star).stream().toList();
        assertThat(Lists.transform(paged, Entry::userId)).containsExactlyInAnyOrderElementsOf(fans);
        assertThat(client.allFollowers(star).stream().toList()).isEqualTo(paged);
        assertThat(client.allFollowers(service.newUser()).stream()).isEmpty();
    }

    @Test
    void partitionsShareOutEveryFollowerOnce() {
        List<List<Long>> parts = IntStream.range(0, 3)
                .mapToObj(index -> client.allFollowers(star).partition(index, 3).stream()
                        .map(Entry::userId)
                        .toList())
                .toList();
        assertThat(parts).allMatch(part -> part.size() > FANS / 5);
        assertThat(parts.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(fans);
        assertRefused(
                Refusal.INVALID,
                () -> client.allFollowers(star).partition(3, 3).stream().toList());
    }

    @Test
    void aSavedCursorResumesAfterItsChunk() {
        List<FollowerFeed.Chunk> chunks = client.allFollowers(star).chunks().toList();
        assertThat(chunks).extracting(chunk -> chunk.items().size()).containsExactly(1000, 1000, 500);
        assertThat(client.allFollowers(star)
                        .after(chunks.getFirst().cursor())
                        .chunks()
                        .toList())
                .isEqualTo(chunks.subList(1, 3));
        assertThat(client.allFollowers(star).after(chunks.getLast().cursor()).stream())
                .isEmpty();
    }

    @Test
    void streamsKeepTheAccessRules() {
        long hermit = service.newUser();
        client.setPrivate(hermit, true);
        RelationClient stranger = client.withBearer(service.tokens().user(service.newUser()));
        assertThat(stranger.isPrivate(hermit)).isTrue();
        assertRefused(
                Refusal.FORBIDDEN, () -> stranger.allFollowers(hermit).stream().toList());
        assertRefused(
                Refusal.FORBIDDEN,
                () -> client.withBearer(service.tokens().user(hermit)).export(star, (_, _) -> {}));
    }

    @Test
    void anExportHoldsEveryList() {
        long idol = service.newUser();
        client.follow(star, idol);
        client.mute(star, idol);
        Map<ListKind, Integer> sizes = new EnumMap<>(ListKind.class);
        client.withBearer(service.tokens().user(star)).export(star, (kind, _) -> sizes.merge(kind, 1, Integer::sum));
        assertThat(sizes)
                .isEqualTo(Map.of(
                        ListKind.LIST_KIND_FOLLOWERS,
                        FANS,
                        ListKind.LIST_KIND_FOLLOWING,
                        1,
                        ListKind.LIST_KIND_MUTING,
                        1));
    }

    @Test
    void aReadReflectsWritesThatManyThreadsMadeAtOnce() {
        long idol = service.newUser();
        for (int round = 1; round <= 10; round++) {
            Stream.generate(() -> CompletableFuture.runAsync(
                            () -> client.follow(service.newUser(), idol), Thread::startVirtualThread))
                    .limit(20)
                    .toList()
                    .forEach(CompletableFuture::join);
            assertThat(client.counts(idol).followers()).isEqualTo(20L * round);
        }
    }

    @Test
    void anExportedTokenCarriesWritesToAnotherClient() {
        long one = service.newUser();
        long two = service.newUser();
        assertThat(client.token(one, two)).isEmpty();
        try (var elsewhere =
                RelationClient.connect(service.grpc(), service.tokens().service())) {
            for (int round = 1; round <= 10; round++) {
                client.follow(service.newUser(), one);
                client.follow(service.newUser(), two);
                assertThat(elsewhere.after(client.token(one, two)).counts(List.of(one, two)))
                        .extracting(counts -> (int) counts.followers())
                        .containsExactly(round, round);
            }
        }
    }

    @Test
    void aPinnedReadSaysWhereItCameFrom() {
        List<Origin> origins = new ArrayList<>();
        assertThat(client.pinnedTo(Source.SOURCE_NEO4J)
                        .withOriginListener(origins::add)
                        .counts(star)
                        .followers())
                .isEqualTo(FANS);
        assertThat(origins).extracting(Origin::source).containsExactly(Source.SOURCE_NEO4J);
    }

    @Test
    void anImportSaysWhatBecameOfEachFollow() {
        long fan = service.newUser();
        var follow = new AdminClient.Follow(fan, service.newUser());
        var undone = new AdminClient.Follow(fan, service.newUser());
        client.block(undone.user(), undone.other());
        var result =
                client.admin().importFollows(List.of(follow, follow, follow, new AdminClient.Follow(fan, fan), undone));
        assertThat(List.of(result.getImported(), result.getDuplicates(), result.getSelfLoops(), result.getSkipped()))
                .containsExactly(1L, 2L, 1L, 1L);
    }

    @Test
    void anAdminSeesStatusStatsAndFindings() {
        var status = client.admin().status();
        assertThat(status.getStoresList()).isNotEmpty().allMatch(store -> store.getUp());
        assertThat(status.getLanesList()).extracting(lane -> lane.getName()).contains("mysql-0 -> redis");
        assertThat(client.stats().follows()).isGreaterThanOrEqualTo(FANS);
        assertThat(client.admin().verify(star, false).getCopiesList())
                .anyMatch(copy -> copy.getChecked() >= FANS)
                .allMatch(copy -> copy.getDifferences() == 0);
    }

    @Test
    void anAdminCanWaitForOneCopy() {
        client.admin().sync("redis");

        assertThatThrownBy(() -> client.admin().sync("mongo")).hasMessageStartingWith("INVALID: copy");
    }
}
