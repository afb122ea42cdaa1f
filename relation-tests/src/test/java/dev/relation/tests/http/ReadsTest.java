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

import dev.relation.core.paging.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReadsTest {
    private static final List<String> STORES = List.of("mysql", "redis", "neo4j");

    private final Client api = service();
    private final long ada = newUser();
    private final long bob = newUser();
    private final long eve = newUser();

    @Test
    void anUnknownUserHasNoRelations() {
        Reply reply = api.get(user(ada, "followers")).ok();

        assertThat(reply.json()).isEqualTo(Reply.parse("{'items':[]}"));
        assertThat(reply.header("Relation-Source")).isIn("local", "redis", "mysql", "neo4j");
    }

    @Test
    void aWalkGivesEachFollowerOnceNewestFirstEvenAcrossStores() {
        List<Long> fans = newUsers(45);
        api.post("/v1/batch", batch(fans.stream().map(fan -> command("follow", fan, ada))))
                .ok();
        sync();

        List<Entry> walked = new ArrayList<>();
        List<Integer> sizes = new ArrayList<>();
        String query = "";
        for (String store : STORES) {
            Reply reply =
                    admin().pinnedTo(store).read(user(ada, "followers") + query).ok();
            JsonNode page = reply.json();
            for (JsonNode item : page.required("items")) {
                assertThat(item.required("since").asString())
                        .matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z");
                walked.add(new Entry(
                        Long.parseLong(item.required("userId").stringValue()),
                        Instant.parse(item.required("since").asString()).toEpochMilli()));
            }
            sizes.add(reply.ids().size());
            query = page.has("nextCursor")
                    ? "?cursor=" + page.required("nextCursor").asString()
                    : null;
        }

        assertThat(query).isNull();
        assertThat(sizes).containsExactly(20, 20, 5);
        assertThat(walked).isSortedAccordingTo((a, b) -> a.isAfter(b) ? 1 : -1);
        assertThat(walked).extracting(Entry::userId).containsExactlyInAnyOrderElementsOf(fans);
        assertThat(api.get(user(ada, "followers?limit=45")).ok().json().has("nextCursor"))
                .isFalse();
    }

    @Test
    void aReadPinnedToAnyStoreShowsTheWriteOfItsToken() {
        Client after = admin().after(follow(ada, bob));
        for (String store : STORES) {
            Client pinned = after.pinnedTo(store);

            assertThat(pinned.read(user(ada, "following")).ids()).containsExactly(bob);
            assertThat(pinned.read(user(bob, "followers")).ids()).containsExactly(ada);
            assertThat(pinned.read(user(bob, "followers")).header("Relation-Source"))
                    .isEqualTo(store);
            assertThat(pinned.read(user(bob, "counts"))
                            .ok()
                            .json()
                            .required("followers")
                            .asLong())
                    .isOne();
            assertThat(Reply.flags(pinned.read(user(bob, "relationships?ids=" + ada))
                            .ok()
                            .json()
                            .at("/items/0")))
                    .containsExactly("followedBy");
        }
    }

    @Test
    void theActorSeesTheirOwnFollowWithoutAToken() {
        assertThat(api.get(user(ada, "following")).ids()).isEmpty();
        follow(ada, bob);

        assertThat(api.get(user(ada, "following")).ids()).containsExactly(bob);
    }

    @Test
    void intersectionsComeWithTheirTotal() {
        long dan = newUser();
        follow(ada, bob);
        follow(ada, eve);
        follow(bob, ada);
        follow(dan, eve);
        follow(bob, dan);
        follow(eve, dan);
        sync();

        assertThat(api.get(user(ada, "mutuals")).ids()).containsExactly(bob);
        assertThat(api.get(user(ada, "common-following", dan)).ids()).containsExactly(eve);
        JsonNode first =
                api.get(user(ada, "known-followers", dan + "?limit=1")).ok().json();
        assertThat(first.required("total").asLong()).isEqualTo(2);
        List<Long> known = new ArrayList<>(Reply.ids(first.required("items")));
        known.addAll(api.get(user(
                        ada,
                        "known-followers",
                        dan + "?cursor=" + first.required("nextCursor").asString()))
                .ids());
        assertThat(known).containsExactlyInAnyOrder(bob, eve);
    }

    @Test
    void manyCountsAndRelationshipsComeInTheOrderAsked() {
        Client after = api.after(follow(ada, bob));
        String ids = "?ids=%d,%d,%d".formatted(eve, bob, eve);

        assertThat(after.get("/v1/counts" + ids).ok().json().findValuesAsString("followers"))
                .containsExactly("0", "1", "0");
        assertThat(after.get(user(ada, "relationships" + ids)).ids()).containsExactly(eve, bob, eve);
        assertThat(after.get("/v1/counts?ids=").ids()).isEmpty();
    }

    @Test
    void fiveHundredOfTheLongestIdsFitInAUrl() {
        List<Long> ids =
                LongStream.range(0, 500).mapToObj(n -> Long.MAX_VALUE - n).toList();
        String path = user(ada, "relationships?ids=")
                + ids.stream().map(String::valueOf).collect(joining("%2C"));

        assertThat(api.get(path).ids()).isEqualTo(ids);
        api.get(path + ",1").invalid("ids");
    }

    @Test
    void idsThatADoubleCannotTellApartStayApart() {
        long even = (1L << 62) + 2 * (ada % (1L << 40));
        follow(even, ada);
        follow(even + 1, ada);
        sync();

        for (String store : STORES) {
            assertThat(admin().pinnedTo(store).read(user(ada, "followers")).ids())
                    .containsExactlyInAnyOrder(even, even + 1);
        }
    }

    @Test
    void aProfileHasCountsTheRelationshipAndKnownFollowers() {
        follow(ada, eve);
        follow(eve, bob);
        follow(bob, ada);
        sync();

        JsonNode profile = api.get(user(ada, "profile", bob)).ok().json();
        assertThat(profile.required("counts"))
                .isEqualTo(Reply.parse("{'userId':'%d','following':1,'followers':1}", bob));
        assertThat(Reply.flags(profile.required("relationship"))).containsExactly("followedBy");
        assertThat(Reply.ids(profile.at("/knownFollowers/items"))).containsExactly(eve);
        assertThat(profile.at("/knownFollowers/total").asLong()).isOne();
    }

    @Test
    void statsCountUsersAndFollows() {
        sync();
        JsonNode before = api.get("/v1/stats").ok().json();
        follow(ada, bob);
        sync();

        assertThat(api.get("/v1/stats").ok().json())
                .isEqualTo(Reply.parse(
                        "{'users':%d,'follows':%d}",
                        before.required("users").asLong() + 2,
                        before.required("follows").asLong() + 1));
    }

    @Test
    void anExportHoldsTheUsersOwnNameAndSetting() {
        api.put(user(ada, "name"), "{'name':'Ada Lovelace'}").ok();
        setPrivate(ada, true);
        String download = "{'userId':'%d','name':'%s','private':%b,"
                + "'following':[],'followers':[],'requested':[],'requests':[],'blocking':[],'muting':[]}";

        assertThat(as(ada).get(user(ada, "export")).ok().json())
                .isEqualTo(Reply.parse(download, ada, "Ada Lovelace", true));
        assertThat(as(bob).get(user(bob, "export")).ok().json()).isEqualTo(Reply.parse(download, bob, "", false));
    }

    @Test
    void anExportHoldsEveryListInFull() {
        List<Long> fans = newUsers(1000);
        long shy = newUser();
        long asker = newUser();
        long troll = newUser();
        api.post("/v1/batch", batch(fans.stream().map(fan -> command("follow", fan, ada))))
                .ok();
        follow(bob, ada);
        setPrivate(shy, true);
        setPrivate(ada, true);
        api.post(
                        "/v1/batch",
                        batch(Stream.of(
                                command("follow", ada, bob),
                                command("follow", ada, shy),
                                command("follow", asker, ada),
                                command("block", ada, troll),
                                command("mute", ada, eve))))
                .ok();
        sync();

        Reply reply = as(ada).get(user(ada, "export")).ok();
        JsonNode export = reply.json();
        assertThat(reply.header("Content-Disposition")).startsWith("attachment");
        assertThat(export.required("userId").stringValue()).isEqualTo(Long.toString(ada));
        assertThat(Reply.ids(export.required("followers")))
                .hasSize(1001)
                .containsAll(fans)
                .contains(bob);
        Map.of("following", bob, "requested", shy, "requests", asker, "blocking", troll, "muting", eve)
                .forEach((list, other) ->
                        assertThat(Reply.ids(export.required(list))).containsExactly(other));
    }
}
