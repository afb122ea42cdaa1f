package dev.relation.tests.http;

import static dev.relation.tests.http.Api.admin;
import static dev.relation.tests.http.Api.as;
import static dev.relation.tests.http.Api.follow;
import static dev.relation.tests.http.Api.newUser;
import static dev.relation.tests.http.Api.newUsers;
import static dev.relation.tests.http.Api.service;
import static dev.relation.tests.http.Api.setPrivate;
import static dev.relation.tests.http.Api.user;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Maps;
import dev.relation.client.Refusal;
import dev.relation.client.RelationClient;
import dev.relation.client.RelationException;
import dev.relation.client.Suggestions.Reason;
import dev.relation.client.Suggestions.Suggestion;
import dev.relation.core.edge.Link;
import dev.relation.core.read.suggest.Prospects;
import dev.relation.tests.Outage;
import dev.relation.tests.SharedService;
import dev.relation.tests.contract.Backend;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SuggestionsTest {
    private final Backend backend = new Backend();
    private final long ada = backend.newUserOn(0);
    private final String path = user(ada, "suggestions");

    @Test
    void friendsOfFriendsComeFirstWithTheirReasonsOverBothProtocols() {
        List<Long> friends = newUsers(4);
        long liked = newUser();
        long known = newUser();
        load(List.of(ada), friends);
        load(friends, List.of(liked, ada));
        load(List.of(friends.getFirst()), List.of(known, friends.getLast()));
        settle();

        Reply reply = as(ada).get(path + "?limit=2").ok();
        assertThat(reply.json())
                .isEqualTo(Reply.parse(
                        "{'items':[{'userId':'%d','reason':'friends','followedBy':['%d','%d','%d'],'followedByTotal':4,"
                                + "'followers':4},{'userId':'%d','reason':'friends','followedBy':['%d'],"
                                + "'followedByTotal':1,'followers':1}],'partial':false}",
                        liked, friends.get(3), friends.get(2), friends.get(1), known, friends.get(0)));
        assertThat(reply.header("Relation-Source")).isNotNull();
        SharedService shared = SharedService.get();
        try (var client = RelationClient.connect(shared.grpc(), shared.tokens().user(ada))) {
            assertThat(client.suggestions(ada, 2).items())
                    .containsExactly(
                            new Suggestion(
                                    liked, Reason.FRIENDS, friends.reversed().subList(0, 3), 4, 4),
                            new Suggestion(known, Reason.FRIENDS, friends.subList(0, 1), 1, 1));
            assertThatExceptionOfType(RelationException.class)
                    .isThrownBy(() -> client.suggestions(liked, 2))
                    .matches(refused -> refused.refusal() == Refusal.FORBIDDEN);
            assertThatExceptionOfType(RelationException.class)
                    .isThrownBy(() -> client.suggestions(ada, 0))
                    .withMessageContaining("limit must be from 1 to 100");
        }
    }

    @Test
    void aChoosyFriendAndMoreFollowersEachRaiseARank() {
        long choosy = newUser();
        long lavish = newUser();
        long picked = newUser();
        List<Long> many = newUsers(30);
        load(List.of(ada), List.of(choosy, lavish));
        load(List.of(choosy), List.of(picked));
        load(List.of(lavish), many);
        load(newUsers(2), List.of(many.getFirst()));
        settle();

        assertThat(offered()).startsWith(picked, many.getFirst(), many.getLast());
    }

    @Test
    void eachTieTakesAnAccountOutOfTheVeryNextAnswer() {
        long friend = newUser();
        List<Long> others = newUsers(8);
        load(List.of(ada), List.of(friend));
        load(List.of(friend), others);
        settle();
        List<Runnable> ties = List.of(
                () -> follow(ada, others.get(0)),
                () -> service().put(user(ada, "blocking", others.get(1))).ok(),
                () -> service().put(user(others.get(2), "blocking", ada)).ok(),
                () -> service().put(user(ada, "muting", others.get(3))).ok(),
                () -> setPrivate(others.get(4), true),
                () -> service().delete(user(others.get(5))).is(202),
                () -> importRequest(others.get(6)));

        assertThat(offered()).containsExactlyInAnyOrderElementsOf(others);
        for (int i = 0; i < ties.size(); i++) {
            ties.get(i).run();
            assertThat(offered()).containsExactlyInAnyOrderElementsOf(others.subList(i + 1, others.size()));
        }

        // The copies may have been quick enough, so MySQL's own word is checked too.
        Prospects truth = SharedService.get().bean(Prospects.class);
        assertThat(truth.closedTo(ada, others, false))
                .containsExactlyInAnyOrder(others.get(2), others.get(4), others.get(5));
        assertThat(Maps.filterValues(truth.links(ada, others), link -> !link.equals(Link.NONE)))
                .containsOnlyKeys(others.get(0), others.get(1), others.get(3), others.get(6));
    }

    @Test
    void aListThatTheUserMayNoLongerSeeIsNotUsed() {
        List<Long> friends = newUsers(3);
        List<Long> theirs = newUsers(3);
        load(List.of(ada), friends);
        IntStream.range(0, 3).forEach(i -> follow(friends.get(i), theirs.get(i)));
        setPrivate(friends.get(0), true);
        settle();
        assertThat(offered()).containsExactlyInAnyOrderElementsOf(theirs);

        service().delete(user(friends.get(0), "followers", ada)).ok();
        assertThat(offered()).containsExactlyInAnyOrderElementsOf(theirs.subList(1, 3));
        service().put(user(friends.get(1), "blocking", ada)).ok();
        assertThat(offered()).containsExactly(theirs.get(2));
        service().delete(user(friends.get(2))).is(202);
        assertThat(offered()).isEmpty();
    }

    @Test
    void aNewcomerGetsTheMostFollowedAccountsThatAreOpenToThem() {
        load(newUsers(2), newUsers(6));
        settle();

        Reply first = as(ada).get(path + "?limit=6").ok();
        assertThat(first.json().findValuesAsString("reason")).hasSize(6).containsOnly("popular");
        assertThat(first.json().findValues("followers").stream().map(JsonNode::asLong))
                .isSortedAccordingTo(Comparator.reverseOrder())
                .allMatch(followers -> followers >= 2);
        List<Long> top = first.ids();
        service().put(user(ada, "muting", top.get(0))).ok();
        assertThat(as(ada).get(path + "?limit=5").ids()).isEqualTo(top.subList(1, 6));
    }

    @Test
    void onlyTheNewestFriendsAndTheirNewestFollowsAreReadAndTheQuotaPaysForThem() {
        long oldFriend = newUser();
        long oldFollow = newUser();
        long stranger = newUser();
        List<Long> friends = newUsers(200);
        load(List.of(ada), List.of(oldFriend));
        follow(oldFriend, newUser());
        load(List.of(friends.getLast()), List.of(oldFollow));
        load(List.of(ada), friends);
        load(List.of(friends.getLast()), friends.subList(0, 100));
        follow(friends.getFirst(), stranger);
        settle();

        assertThat(offered()).containsExactly(stranger);
        Client client = as(ada);
        assertThat(IntStream.range(0, 15).anyMatch(_ -> client.get(path).status() == 429))
                .as("refused within 15 calls, which a light user is not")
                .isTrue();
    }

    @Test
    void aBadLimitIsRefused() {
        for (String limit : List.of("0", "101", "many", "")) {
            service().get(path + "?limit=" + limit).invalid("limit");
        }
    }

    @Test
    void aFrozenCopyChangesNothingAndAFrozenShardTakesOutItsOwnUsers() {
        long near = backend.newUserOn(0);
        long far = backend.newUserOn(1);
        long nearOfNear = backend.newUserOn(0);
        long farOfNear = backend.newUserOn(1);
        long nearOfFar = backend.newUserOn(0);
        load(List.of(ada), List.of(near, far));
        load(List.of(near), List.of(nearOfNear, farOfNear));
        load(List.of(far), List.of(nearOfFar));
        settle();
        try (var outage = new Outage()) {
            outage.freeze("redis");
            outage.freeze("neo4j");
            assertThat(offered()).containsExactlyInAnyOrder(nearOfNear, farOfNear, nearOfFar);
        }

        try (var outage = new Outage()) {
            outage.freeze("mysql-1");
            Reply partial = service().get(path + "?limit=1");
            assertThat(partial.ids()).containsExactly(nearOfNear);
            assertThat(partial.json().required("partial").asBoolean()).isTrue();
            service().get(user(far, "suggestions")).problem(503, "unavailable");
            assertThat(service().get(user(backend.newUserOn(0), "suggestions")).ids())
                    .isNotEmpty()
                    .allMatch(popular -> backend.shardOf(popular) == 0);
        }
        await().untilAsserted(() -> assertThat(offered()).hasSize(3));
    }

    /** Those offered as friends of friends. The popular accounts are other tests' users. */
    private List<Long> offered() {
        return service()
                .get(path)
                .ok()
                .json()
                .required("items")
                .valueStream()
                .filter(item -> item.required("reason").asString().equals("friends"))
                .map(item -> Long.parseLong(item.required("userId").asString()))
                .toList();
    }

    /** A request to an account that is public, as one is that has just gone public. */
    private void importRequest(long other) {
        admin().post("/v1/admin/import", "{'requests':[" + pair(ada, other) + "]}")
                .ok();
    }

    /** Each of the followers follows each of the others, all at one time, so that higher ids count as newer. */
    private static void load(List<Long> followers, List<Long> others) {
        String follows = followers.stream()
                .flatMap(follower -> others.stream().map(other -> pair(follower, other)))
                .collect(joining(",", "{'follows':[", "]}"));
        admin().post("/v1/admin/import", follows).ok();
    }

    private static String pair(long user, long other) {
        return "{'userId':'%d','otherId':'%d','since':'2020-01-01T00:00:00.000Z'}".formatted(user, other);
    }

    private static void settle() {
        admin().post("/v1/admin/sync?copy=local").ok();
    }
}
