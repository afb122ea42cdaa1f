package dev.relation.tests.http;

import static dev.relation.tests.http.Api.admin;
import static dev.relation.tests.http.Api.newUser;
import static dev.relation.tests.http.Api.service;
import static dev.relation.tests.http.Api.sync;
import static dev.relation.tests.http.Api.user;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Importing into a live service, and exporting from it. */
class MigrationTest {
    private static final String THEN = "2019-03-04T05:06:07.089Z";

    private final Client api = service();
    private final long ada = newUser();
    private final long bob = newUser();
    private final long eve = newUser();

    @Test
    void whatIsImportedIsExportedWithItsTimes() {
        long gone = newUser();
        String body =
                "{'erasedUsers':['%d'],'privateUsers':['%d'],'follows':[%s],'requests':[%s],'blocks':[%s],'mutes':[%s]}"
                        .formatted(
                                gone,
                                bob,
                                relation(ada, bob),
                                relation(eve, bob),
                                relation(ada, eve),
                                relation(ada, bob));

        assertThat(bringIn(body)).isEqualTo(counted(6, 0, 0));
        assertThat(bringIn(body)).isEqualTo(counted(0, 6, 0));
        sync();

        assertThat(exported(ada, bob, eve, gone))
                .containsExactlyInAnyOrder(
                        "erased," + gone + ",,",
                        "private," + bob + ",,",
                        row("follow", ada, bob),
                        row("request", eve, bob),
                        row("block", ada, eve),
                        row("mute", ada, bob));
    }

    @Test
    void anImportOverridesNothingThatWasDecidedBeforeItCame() {
        api.delete(user(ada, "following/" + bob)).ok();
        api.delete(user(ada, "muting/" + bob)).ok();
        api.delete(user(ada, "blocking/" + bob)).ok();
        api.put(user(ada, "settings"), json("{'private':false}")).ok();
        String pair = relation(ada, bob);

        assertThat(bringIn("{'privateUsers':['%d'],'follows':[%s],'requests':[%2$s],'blocks':[%2$s],'mutes':[%2$s]}"
                        .formatted(ada, pair)))
                .isEqualTo(counted(0, 0, 5));
        assertThat(exported(ada)).isEmpty();
    }

    @Test
    void aMuteDoesNotKeepAFollowOutButABlockDoesEitherWay() {
        bringIn("{'mutes':[%s],'blocks':[%s]}".formatted(relation(ada, bob), relation(ada, eve)));

        assertThat(bringIn(
                        "{'follows':[%s,%s,%s]}".formatted(relation(ada, bob), relation(ada, eve), relation(eve, ada))))
                .isEqualTo(counted(1, 0, 2));
    }

    @Test
    void anExportIsOneMomentOnAllShards() {
        // Each user follows only after the one before, so any true moment holds a prefix of them.
        List<Long> fans = Api.newUsers(300);
        var follows = CompletableFuture.runAsync(() ->
                fans.forEach(fan -> api.put(user(fan, "following/" + ada)).ok()));
        do {
            List<Long> seen = exported(ada).stream()
                    .map(row -> Long.valueOf(Splitter.on(',').splitToList(row).get(1)))
                    .sorted()
                    .toList();
            assertThat(seen).isEqualTo(fans.subList(0, seen.size()));
        } while (!follows.isDone());
        follows.join();
    }

    @Test
    void onlyAnAdminExportsTheGraph() {
        assertThat(api.get("/v1/admin/export").status()).isEqualTo(403);
    }

    private static List<String> exported(Long... users) {
        return admin().get("/v1/admin/export")
                .ok()
                .response()
                .body()
                .lines()
                .filter(row -> Stream.of(users).anyMatch(user -> row.contains("," + user + ",")))
                .toList();
    }

    private static JsonNode bringIn(String body) {
        return admin().post("/v1/admin/import", json(body)).ok().json();
    }

    private static JsonNode counted(int imported, int duplicates, int skipped) {
        return Reply.parse(
                "{'imported':%d,'duplicates':%d,'selfLoops':0,'skipped':%d}".formatted(imported, duplicates, skipped));
    }

    private static String relation(long user, long other) {
        return "{'userId':'%d','otherId':'%d','since':'%s'}".formatted(user, other, THEN);
    }

    private static String row(String kind, long user, long other) {
        return kind + "," + user + "," + other + "," + THEN;
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
