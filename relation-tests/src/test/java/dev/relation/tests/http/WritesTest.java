package dev.relation.tests.http;

import static dev.relation.tests.http.Api.admin;
import static dev.relation.tests.http.Api.as;
import static dev.relation.tests.http.Api.batch;
import static dev.relation.tests.http.Api.command;
import static dev.relation.tests.http.Api.follow;
import static dev.relation.tests.http.Api.newUser;
import static dev.relation.tests.http.Api.newUsers;
import static dev.relation.tests.http.Api.service;
import static dev.relation.tests.http.Api.setPrivate;
import static dev.relation.tests.http.Api.sync;
import static dev.relation.tests.http.Api.user;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class WritesTest {
    private final Client api = service();
    private final long ada = newUser();
    private final long bob = newUser();

    @Test
    void aFollowAnswersWithTheRelationshipAndARepeatChangesNothing() {
        Reply first = follow(ada, bob);
        Reply again = follow(ada, bob);

        assertThat(first.changed()).isTrue();
        assertThat(first.json().required("relationship")).isEqualTo(Reply.parse("""
                {'userId':'%d','following':true,'followedBy':false,'requested':false,'requestedBy':false,
                 'blocking':false,'blockedBy':false,'muting':false}""", bob));
        assertThat(first.header("ETag"))
                .isEqualTo("\"" + first.json().required("version").asLong() + "\"");
        assertThat(again.changed()).isFalse();
        assertThat(again.header("ETag")).isEqualTo(first.header("ETag"));
        assertThat(api.after(again).get(user(bob, "followers")).ids()).containsExactly(ada);
    }

    @Test
    void eitherSideCanEndAFollow() {
        follow(ada, bob);
        follow(bob, ada);

        assertThat(api.delete(user(ada, "following", bob)).flags()).containsExactly("followedBy");
        Reply removed = api.delete(user(ada, "followers", bob));
        assertThat(removed.flags()).isEmpty();
        assertThat(api.after(removed).get(user(bob, "following")).ids()).isEmpty();
    }

    @Test
    void aPrivateAccountAcceptsOrRejectsRequests() {
        long eve = newUser();
        assertThat(api.get(user(bob, "settings")).ok().json()).isEqualTo(Reply.parse("{'private':false}"));
        assertThat(setPrivate(bob, true).json().required("private").asBoolean()).isTrue();
        assertThat(api.get(user(bob, "settings")).ok().json()).isEqualTo(Reply.parse("{'private':true}"));

        Reply asked = follow(ada, bob);
        assertThat(asked.flags()).containsExactly("requested");
        assertThat(api.after(asked).get(user(ada, "requested")).ids()).containsExactly(bob);
        assertThat(api.after(asked).get(user(bob, "requests")).ids()).containsExactly(ada);
        assertThat(api.put(user(bob, "followers", ada)).flags()).containsExactly("followedBy");

        follow(eve, bob);
        assertThat(api.delete(user(bob, "followers", eve)).changed()).isTrue();
        api.put(user(bob, "followers", eve)).problem(409, "no_request");
    }

    @Test
    void goingPublicAcceptsThePendingRequests() {
        setPrivate(bob, true);
        follow(ada, bob);
        setPrivate(bob, false);
        sync();

        assertThat(api.get(user(bob, "followers")).ids()).containsExactly(ada);
        assertThat(api.get(user(bob, "requests")).ids()).isEmpty();
    }

    @Test
    void aBlockEndsFollowsBothWaysAndAnUnblockRestoresNone() {
        follow(ada, bob);
        follow(bob, ada);

        Reply blocked = api.put(user(ada, "blocking", bob));
        assertThat(blocked.flags()).containsExactly("blocking");
        assertThat(api.after(blocked).get(user(ada, "blocking")).ids()).containsExactly(bob);
        api.put(user(ada, "following", bob)).problem(409, "blocked");
        api.put(user(bob, "following", ada)).problem(409, "blocked");

        assertThat(api.delete(user(ada, "blocking", bob)).flags()).isEmpty();
        assertThat(follow(bob, ada).changed()).isTrue();
    }

    @Test
    void aMuteLeavesTheFollowAlone() {
        follow(ada, bob);

        Reply muted = api.put(user(ada, "muting", bob));
        assertThat(muted.flags()).containsExactly("following", "muting");
        assertThat(api.after(muted).get(user(ada, "muting")).ids()).containsExactly(bob);
        assertThat(api.delete(user(ada, "muting", bob)).flags()).containsExactly("following");
    }

    @ParameterizedTest
    @ValueSource(strings = {"following", "followers", "blocking", "muting"})
    void nobodyHasARelationWithThemselves(String kind) {
        api.put(user(ada, kind, ada)).problem(400, "self");
        api.delete(user(ada, kind, ada)).problem(400, "self");
    }

    @Test
    void aLateRetryWithIfMatchUndoesNothing() {
        String path = user(ada, "following", bob);
        Client conditional = api.with(
                "If-Match", api.with("If-Match", "\"0\"").put(path).ok().header("ETag"));
        assertThat(conditional.delete(path).changed()).isTrue();
        follow(ada, bob);

        conditional.delete(path).problem(412, "version_conflict");
        assertThat(api.with("If-Match", "*").delete(path).changed()).isTrue();
    }

    @Test
    void aWriteThatCarriesATokenReturnsOneForBoth() {
        long star = newUser();
        Client chained = api;
        List<Long> fans = newUsers(12);
        for (long fan : fans) {
            chained = api.after(chained.put(user(fan, "following", star)).ok());
        }

        assertThat(chained.get(user(star, "followers")).ids()).containsExactlyInAnyOrderElementsOf(fans);
    }

    @Test
    void eachCommandOfABatchHasItsOwnResultInOrder() {
        long eve = newUser();
        Reply reply = api.post(
                        "/v1/batch",
                        batch(Stream.of(
                                command("follow", ada, bob),
                                command("block", bob, ada),
                                command("follow", ada, bob),
                                "{'action':'poke'}",
                                command("follow", ada, ada),
                                command("follow", ada, eve).replace("}", ",'ifVersion':99}"),
                                command("follow", eve, ada),
                                command("remove_follower", ada, eve),
                                command("follow", eve, bob))))
                .ok();

        JsonNode results = reply.json().required("results");
        assertThat(results.valueStream()
                        .map(result -> result.required("status").asInt() + " "
                                + result.path("code").asString("ok")))
                .containsExactly(
                        "200 ok",
                        "200 ok",
                        "409 blocked",
                        "400 invalid",
                        "400 self",
                        "412 version_conflict",
                        "200 ok",
                        "200 ok",
                        "200 ok");
        assertThat(results.get(0).propertyNames())
                .containsExactly("status", "changed", "relationship", "relationId", "version");
        assertThat(api.after(reply).get(user(bob, "followers")).ids()).containsExactly(eve);
    }

    @Test
    void theFollowLimitHolds() {
        String follows = newUsers(10_000).stream()
                .map(other -> "{'userId':'%d','otherId':'%d'}".formatted(ada, other))
                .collect(joining(",", "{'follows':[", "]}"));
        await().until(() -> admin().post("/v1/admin/import", follows).status() == 200);

        api.put(user(ada, "following", bob)).problem(409, "follow_limit");
        sync();
    }

    @Test
    void erasureLeavesNoRelationAndNoCount() {
        follow(ada, bob);
        follow(bob, ada);
        api.put(user(bob, "muting", ada)).ok();

        assertThat(as(ada).delete(user(ada)).is(202).json().has("token")).isTrue();
        sync();

        for (String list : List.of("following", "followers", "muting")) {
            assertThat(api.get(user(ada, list)).ids()).isEmpty();
            assertThat(api.get(user(bob, list)).ids()).isEmpty();
        }
        assertThat(api.get(user(bob, "counts")).ok().json())
                .isEqualTo(Reply.parse("{'userId':'%d','following':0,'followers':0}", bob));
        api.put(user(bob, "following", ada)).problem(409, "erased");
        api.put(user(ada, "following", bob)).problem(409, "erased");
    }
}
