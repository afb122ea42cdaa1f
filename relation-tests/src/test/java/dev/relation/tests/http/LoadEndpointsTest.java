package dev.relation.tests.http;

import static dev.relation.tests.http.Api.admin;
import static dev.relation.tests.http.Api.as;
import static dev.relation.tests.http.Api.follow;
import static dev.relation.tests.http.Api.newUser;
import static dev.relation.tests.http.Api.nobody;
import static dev.relation.tests.http.Api.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.store.load.Rows;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoadEndpointsTest {
    private static final String LOADS = "/v1/admin/loads";

    @Test
    void onlyAnAdminLoads() {
        for (Client caller : List.of(service(), as(newUser()))) {
            caller.post(LOADS).forbidden();
            add(caller, "following", bytes(1, 2, 3)).forbidden();
            caller.post(LOADS + "/1/finish").forbidden();
        }
        nobody().post(LOADS).problem(401, "unauthenticated");
    }

    @Test
    void aServiceThatWasWrittenToSaysSo() {
        follow(newUser(), newUser());

        assertThat(admin().post(LOADS).ok().json().required("obstacle").asString())
                .isEqualTo("the service is not empty");
    }

    @Test
    void badRowsAreRefused() {
        add(admin(), "friends", bytes(1, 2, 3)).invalid("part");
        for (byte[] body : List.of(
                new byte[7],
                bytes(1, 2),
                bytes(1, 1, 3),
                bytes(-1, 2, 3),
                bytes(1, -2, 3),
                bytes(1, 2, -3),
                bytes(1, 2, Long.MAX_VALUE))) {
            add(admin(), "followers", body).invalid("body");
        }
        add(admin(), "users", bytes(1, 0, 0, 2)).invalid("body");
        add(admin(), "users", new byte[Rows.MAX_BYTES + 32]).problem(413, "too_large");
    }

    @Test
    void aLoadThatWasNotBegunIsRefused() {
        add(admin(), "following", bytes(1, 2, 3)).invalid("load");
        admin().post(LOADS + "/1/finish").invalid("load");
        admin().post(LOADS + "/-1/finish").invalid("load");
        admin().post(LOADS + "/one/finish").invalid("load");
        admin().post(LOADS + "/1/finish?graphSeconds=-1").invalid("graphSeconds");
    }

    @Test
    void aSyncCanWaitForOneCopy() {
        admin().post("/v1/admin/sync?copy=follower").ok();
        admin().post("/v1/admin/sync?copy=mongo").invalid("copy");
    }

    private static Reply add(Client caller, String part, byte[] rows) {
        return caller.with("Content-Type", "application/octet-stream")
                .send("POST", LOADS + "/1/rows/" + part, BodyPublishers.ofByteArray(rows));
    }

    private static byte[] bytes(long... cells) {
        var bytes = ByteBuffer.allocate(cells.length * Long.BYTES);
        bytes.asLongBuffer().put(cells);
        return bytes.array();
    }
}
