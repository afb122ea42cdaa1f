package dev.relation.tests.http;

import static dev.relation.tests.http.Api.admin;
import static dev.relation.tests.http.Api.as;
import static dev.relation.tests.http.Api.batch;
import static dev.relation.tests.http.Api.command;
import static dev.relation.tests.http.Api.follow;
import static dev.relation.tests.http.Api.newUser;
import static dev.relation.tests.http.Api.nobody;
import static dev.relation.tests.http.Api.service;
import static dev.relation.tests.http.Api.setPrivate;
import static dev.relation.tests.http.Api.user;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest {
    private final long viewer = newUser();
    private final long owner = newUser();
    private final Client client = as(viewer);

    @Test
    void anEndUserWritesOnlyAsThemselves() {
        for (String kind : List.of("following", "followers", "blocking", "muting")) {
            client.put(user(owner, kind, viewer)).forbidden();
            client.delete(user(owner, kind, viewer)).forbidden();
        }
        client.put(user(owner, "settings"), "{'private':true}").forbidden();
        client.delete(user(owner)).forbidden();

        Reply mixed = client.post(
                "/v1/batch", batch(Stream.of(command("follow", owner, viewer), command("follow", viewer, owner))));
        assertThat(mixed.ok().json().findValuesAsString("status")).containsExactly("403", "200");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "blocking",
                "muting",
                "requests",
                "requested",
                "relationships?ids=1",
                "profile/1",
                "suggestions",
                "export"
            })
    void whatIsPersonalIsForItsUserAndServices(String read) {
        client.get(user(owner, read)).forbidden();
        as(owner).get(user(owner, read)).ok();
        service().get(user(owner, read)).ok();
    }

    @Test
    void goingPrivateHidesTheListsFromTheNextRead() {
        assertVisible();
        setPrivate(owner, true);
        assertHidden();
        setPrivate(owner, false);
        assertVisible();
    }

    @Test
    void aPrivateAccountShowsItsListsFromAcceptanceUntilRemoval() {
        setPrivate(owner, true);
        follow(viewer, owner);
        assertHidden();
        service().put(user(owner, "followers", viewer)).ok();
        assertVisible();
        service().delete(user(owner, "followers", viewer)).ok();
        assertHidden();
    }

    @Test
    void aBlockHidesTheListsFromTheNextRead() {
        follow(viewer, owner);
        assertVisible();
        service().put(user(owner, "blocking", viewer)).ok();
        assertHidden();
        as(owner).get(user(viewer, "followers")).ok();
        service().delete(user(owner, "blocking", viewer)).ok();
        assertVisible();
    }

    @Test
    void operationsAndPinnedReadsAreForAdmins() {
        for (Client other : List.of(client, service())) {
            other.post("/v1/admin/sync").forbidden();
            other.get("/v1/admin/status").forbidden();
            other.post("/v1/admin/import", "{'follows':[]}").forbidden();
            other.post("/v1/admin/verify").forbidden();
            other.post("/v1/admin/rebuild/redis").forbidden();
            other.pinnedTo("mysql").get(user(viewer, "following")).forbidden();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/actuator", "/actuator/health", "/actuator/metrics", "/%61ctuator/metrics"})
    void theActuatorIsForAdmins(String path) {
        nobody().get(path).problem(401, "unauthenticated");
        client.get(path).forbidden();
        service().get(path).forbidden();
        admin().get(path).ok();
    }

    @ParameterizedTest
    @ValueSource(strings = {"liveness", "readiness"})
    void theProbesAreOpenAndTellNoDetails(String probe) {
        assertThat(nobody().get("/actuator/health/" + probe).ok().json()).isEqualTo(Reply.parse("{'status':'UP'}"));
    }

    @Test
    void corsIsOffByDefault() {
        Client page = client.with("Origin", "https://app.example.com");

        assertThat(page.get("/v1/stats").header("Access-Control-Allow-Origin")).isNull();
        assertThat(page.with("Access-Control-Request-Method", "GET")
                        .send("OPTIONS", "/v1/stats", BodyPublishers.noBody())
                        .header("Access-Control-Allow-Origin"))
                .isNull();
    }

    private void assertVisible() {
        listsOfOwner().forEach(path -> client.get(path).ok());
        assertThat(client.get(user(viewer, "profile", owner)).ok().json().has("knownFollowers"))
                .isTrue();
    }

    private void assertHidden() {
        listsOfOwner().forEach(path -> client.get(path).forbidden());
        listsOfOwner().forEach(path -> service().get(path).ok());
        assertThat(client.get(user(viewer, "profile", owner)).ok().json().has("knownFollowers"))
                .isFalse();
        client.get(user(owner, "counts")).ok();
    }

    private List<String> listsOfOwner() {
        return List.of(
                user(owner, "following"),
                user(owner, "followers"),
                user(owner, "mutuals"),
                user(owner, "common-following", viewer),
                user(owner, "known-followers", viewer),
                user(viewer, "common-following", owner),
                user(viewer, "known-followers", owner));
    }
}
