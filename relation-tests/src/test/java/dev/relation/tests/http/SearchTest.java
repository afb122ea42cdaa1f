package dev.relation.tests.http;

import static dev.relation.tests.http.Api.admin;
import static dev.relation.tests.http.Api.as;
import static dev.relation.tests.http.Api.follow;
import static dev.relation.tests.http.Api.newUser;
import static dev.relation.tests.http.Api.service;
import static dev.relation.tests.http.Api.setPrivate;
import static dev.relation.tests.http.Api.sync;
import static dev.relation.tests.http.Api.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Maps;
import dev.relation.client.Hits;
import dev.relation.client.RelationClient;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.read.SearchReader;
import dev.relation.core.reconcile.Findings;
import dev.relation.core.service.admin.Operations;
import dev.relation.tests.Outage;
import dev.relation.tests.SharedService;
import dev.relation.tests.SharedStack;
import dev.relation.tests.contract.Backend;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SearchTest {
    private final long star = newUser();

    @Test
    void itMatchesPrefixesWhateverTheCaseAccentsOrScriptAndTheBestComesFirst() {
        fans(
                "Grace Adams",
                "Ada",
                "Grace Ada",
                "Ada Lovelace",
                "Adam Smith",
                "Nevada",
                "José Ñandú",
                "Jose\u0301 Two",
                "Søren Łukasz",
                "Straße",
                "张伟",
                "张小伟",
                "王芳",
                "김민수",
                "ΟΔΥΣΣΕΎΣ",
                "Conan O’Brien",
                "jean-luc_picard",
                "Wolfeschlegelsteinhausenbergerdorff");
        name(newUser(), "Ada Stranger");
        sync();

        assertThat(found("ada")).containsExactly("Ada", "Ada Lovelace", "Adam Smith", "Grace Ada", "Grace Adams");
        assertThat(found("  LOVE ad ")).containsExactly("Ada Lovelace");
        assertThat(found("JOSE")).hasSize(2).isEqualTo(found("josé"));
        Map.of(
                        "nand",
                        "José Ñandú",
                        "luk sor",
                        "Søren Łukasz",
                        "strasse",
                        "Straße",
                        "芳",
                        "王芳",
                        "김",
                        "김민수",
                        "οδυς",
                        "ΟΔΥΣΣΕΎΣ",
                        "o'bri",
                        "Conan O’Brien",
                        "picard luc",
                        "jean-luc_picard",
                        "ｎｅｖ",
                        "Nevada",
                        "Wolfeschlegelsteinhausenberger",
                        "Wolfeschlegelsteinhausenbergerdorff")
                .forEach((text, name) -> assertThat(found(text)).as(text).containsExactly(name));
        assertThat(found("张伟")).containsExactly("张伟", "张小伟");
    }

    @Test
    void textIsOnlyEverText() {
        fans("Robert'); DROP TABLE person; -- \"\\ {{x}} 😀", "Ada", "Grace");
        sync();

        assertThat(found("drop")).containsExactly("Robert'); DROP TABLE person; -- \"\\ {{x}} 😀");
        assertThat(Stream.of(
                        "*",
                        "*:*",
                        "ada OR grace",
                        "name:ada",
                        "/.*/",
                        "?da",
                        "\"}},{\"match_all\":{}}",
                        "\0",
                        "ﷺ".repeat(200)))
                .allMatch(text -> found(text).isEmpty());
        search(service(), " ").invalid("q");
        search(service(), "a".repeat(201)).invalid("q");
        service().get(user(star, "search", "followers")).invalid("q");
        name(star, "😀".repeat(200)).ok();
        name(star, "a".repeat(201)).invalid("name");
        service().put(user(star, "name"), "{'name':'\\ud800'}").invalid("name");
        service().put(user(star, "name"), "{}").invalid("name");
    }

    @Test
    void aHitHasTheFollowsIdAndTimeAndATokenShowsEachChange() {
        long ada = newUser();
        JsonNode written = follow(ada, star).json();
        follow(star, ada);
        sync();
        Reply named = name(ada, "Ada").ok();

        Reply hits = search(service().after(named), "a").ok();
        assertThat(hits.header("Relation-Source")).isEqualTo("search");
        assertThat(hits.json())
                .isEqualTo(Reply.parse(
                        "{'items':[{'userId':'%d','name':'Ada','relationId':%s,'since':%s}]}",
                        ada,
                        written.required("relationId"),
                        service().get(user(star, "followers")).json().at("/items/0/since")));
        Client renamed = service().after(name(ada, "Countess"));
        assertThat(search(renamed, "ada").ids()).isEmpty();
        assertThat(renamed.read(user(star, "search", "following?q=count")).ids())
                .containsExactly(ada);
        assertThat(search(service().after(service().delete(user(ada, "following", star))), "count")
                        .ids())
                .isEmpty();
        assertThat(service().get(user(ada, "name")).json()).isEqualTo(Reply.parse("{'name':'Countess'}"));
    }

    @Test
    void pagesOverGrpcGiveEachHitOnce() {
        try (var client = RelationClient.connect(
                SharedService.get().grpc(), SharedService.get().tokens().service())) {
            List<Long> fans = Api.newUsers(7);
            fans.forEach(fan -> client.follow(fan, star));
            fans.forEach(fan -> client.follow(star, fan));
            assertThat(client.names().setAll(Maps.toMap(fans, fan -> fan % 2 == 0 ? "Ada" : "Grace Adams")))
                    .isEmpty();
            client.names().set(star, "Star");
            sync();

            Hits first = client.names().searchFollowers(star, "ada", 5, null);
            Hits rest = client.names()
                    .searchFollowers(star, "ada", 5, first.nextCursor().orElseThrow());
            assertThat(rest.nextCursor()).isEmpty();
            assertThat(Stream.concat(first.items().stream(), rest.items().stream())
                            .map(Hits.Hit::userId))
                    .containsExactlyElementsOf(fans.reversed().stream()
                            .sorted(Comparator.comparingLong(fan -> fan % 2))
                            .toList());
            assertThat(client.names().searchFollowing(star, "grace", 20, null).items())
                    .isNotEmpty()
                    .allMatch(hit -> hit.userId() % 2 == 1);
            assertThat(client.names().get(star)).isEqualTo("Star");
        }
    }

    @Test
    void theAccessRulesApplyAndErasureLeavesNoName() {
        long ada = fans("Ada").getFirst();
        long stranger = newUser();
        setPrivate(star, true);
        sync();

        assertThat(search(as(ada), "ada").ids()).containsExactly(ada);
        search(as(stranger), "ada").forbidden();
        as(stranger).get(user(star, "search", "following?q=a")).forbidden();
        as(stranger).put(user(ada, "name"), "{'name':'Eve'}").forbidden();
        as(stranger)
                .put("/v1/names", "{'items':[{'userId':'" + ada + "','name':'Eve'}]}")
                .forbidden();
        as(stranger).get(user(ada, "name")).forbidden();

        service().delete(user(ada)).is(202);
        sync();
        assertThat(found("ada")).isEmpty();
        assertThat(index().get("/_doc/" + ada).ok().response().body())
                .doesNotContainIgnoringCase("ada")
                .doesNotContain(Long.toString(star));
        name(ada, "Ada").problem(409, "erased");
        assertThat(service()
                        .put("/v1/names", "{'items':[{'userId':'" + ada + "','name':'Ada'}]}")
                        .ok()
                        .json()
                        .required("erased"))
                .hasSize(1);
    }

    @Test
    void verifyFindsAndRepairsAWrongAMissingAndAnExtraDocument() {
        List<Long> fans = fans("Ada One", "Ada Two");
        long ghost = newUser();
        sync();
        String body = "{'id':%d,'name':'Eve','folded':'EVE','follows':['" + star + "'],'since':{'" + star + "':1}}";
        index().put("/_doc/" + fans.get(0), body.formatted(fans.get(0))).ok();
        index().delete("/_doc/" + fans.get(1)).ok();
        index().put("/_doc/" + ghost + "?refresh", body.formatted(ghost)).is(201);

        for (long damaged : List.of(fans.get(0), fans.get(1), ghost)) {
            assertThat(SharedService.get().bean(Operations.class).verify(Backend.ADMIN, OptionalLong.of(damaged), true))
                    .filteredOn(findings -> findings.repaired() > 0)
                    .map(Findings::copy)
                    .containsExactly("search");
        }
        assertThat(found("ada")).hasSize(2);
        assertThat(found("eve")).isEmpty();

        index().put("/_doc/" + ghost + "?refresh", body.formatted(ghost)).is(201);
        SharedService.get().bean(Operations.class).rebuild(Backend.ADMIN, "search");
        sync();
        assertThat(found("eve")).isEmpty();
    }

    @Test
    void withSearchDownOnlySearchFailsAndALostIndexComesBack() {
        try (var outage = new Outage()) {
            outage.freeze("search");
            fans("Ada");
            assertThat(service().get(user(star, "search", "followers?q=ada")).problem(503, "unavailable"))
                    .containsIgnoringCase("search");
            admin().post("/v1/admin/sync?copy=kafka").ok();
        }
        await().untilAsserted(() -> assertThat(found("ada")).containsExactly("Ada"));

        index().delete("-1").ok();
        fans("Ada Again");
        sync();
        await().untilAsserted(() -> assertThat(found("ada")).containsExactly("Ada", "Ada Again"));
    }

    @Test
    void withSearchOffTheAnswerSaysSo() {
        assertThatThrownBy(() -> new SearchReader(null, null, null)
                        .find(star, Side.IN, "ada", PageRequest.of(null, null), Token.NONE))
                .hasMessageContaining("switched off");
    }

    private List<Long> fans(String... names) {
        return Stream.of(names)
                .map(name -> {
                    long fan = newUser();
                    name(fan, name).ok();
                    follow(fan, star);
                    return fan;
                })
                .toList();
    }

    private List<String> found(String text) {
        return search(service(), text).ok().json().required("items").findValuesAsString("name");
    }

    private Reply search(Client client, String text) {
        return client.read(user(star, "search", "followers?q=" + URLEncoder.encode(text, StandardCharsets.UTF_8)));
    }

    private static Reply name(long user, String name) {
        return service()
                .send(
                        "PUT",
                        user(user, "name"),
                        BodyPublishers.ofByteArray(JsonMapper.shared().writeValueAsBytes(Map.of("name", name))));
    }

    private static Client index() {
        return new Client("http://" + SharedStack.get().plan().search().address() + "/relation-people");
    }
}
