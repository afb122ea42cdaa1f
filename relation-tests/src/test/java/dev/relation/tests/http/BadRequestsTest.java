package dev.relation.tests.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class BadRequestsTest {
    private static final int MAX_BODY = 2 << 20;

    private static HttpLayer server;
    private static Client admin;

    @BeforeAll
    static void start() {
        server = new HttpLayer();
        admin = server.admin();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /v1/users/ada/followers                       | id
            /v1/users/-1/followers                        | id
            /v1/users/+1/followers                        | id
            /v1/users/0x10/counts                         | id
            /v1/users/9223372036854775808/counts          | id
            /v1/users/1/profile/1.5                       | other
            /v1/users/1/followers?limit=0                 | limit
            /v1/users/1/followers?limit=1001              | limit
            /v1/users/1/followers?limit=many              | limit
            /v1/users/1/followers?limit=99999999999       | limit
            /v1/users/1/followers?cursor=x                | cursor
            /v1/users/1/relationships                     | ids
            /v1/users/1/relationships?ids=1,,2            | ids
            /v1/counts?ids=1,b                            | ids
            """)
    void aBadArgumentIsNamed(String path, String field) {
        admin.get(path).invalid(field);
    }

    @Test
    void aBadHeaderIsNamed() {
        admin.with("Relation-Token", "x").get("/v1/stats").invalid("Relation-Token");
        admin.with("Relation-Source", "local").get("/v1/stats").invalid("Relation-Source");
        admin.with("If-Match", "\"1\", \"2\"").put("/v1/users/1/muting/2").invalid("If-Match");
        admin.with("If-Match", "W/\"1\"").put("/v1/users/1/muting/2").invalid("If-Match");
    }

    @Test
    void aBadAdminArgumentIsNamed() {
        admin.post("/v1/admin/rebuild/mysql").invalid("copy");
        admin.post("/v1/admin/verify?repair=perhaps").invalid("repair");
        admin.post("/v1/admin/verify?user=ada").invalid("user");
        admin.post("/v1/admin/import", "{}").invalid("follows");
        admin.post("/v1/admin/import", "{'follows':[null]}").invalid("follows[0]");
        admin.post("/v1/admin/import", "{'follows':[{'userId':'1'}]}").invalid("follows[0].otherId");
        admin.post("/v1/admin/import", "{'follows':[{'userId':1,'otherId':'2'}]}")
                .invalid("follows[0].userId");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                             | body is required
            null                           | body is required
            {'private':                    | body is not valid JSON
            []                             | body must be an object
            {}                             | private is required
            {'private':null}               | private is required
            {'private':'true'}             | private must be true or false
            {'private':1}                  | private must be true or false
            {'private':true,'privat':true} | privat is not a known field
            {'private':true,'private':false} | body is not valid JSON
            """)
    void aBadBodyIsExplained(String body, String detail) {
        assertThat(admin.put("/v1/users/1/settings", body).problem(400, "invalid"))
                .isEqualTo(detail);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            null                                                          | command is required
            7                                                             | command must be an object
            {'userId':'1','otherId':'2'}                                  | action must be one of follow, unfollow,
            {'action':'poke','userId':'1','otherId':'2'}                  | action must be one of
            {'action':'mute','otherId':'2'}                               | userId must be a whole number
            {'action':'mute','userId':'1','otherId':2}                    | otherId must be a string
            {'action':'mute','userId':'1','otherId':'2','ifVersion':1.5}  | ifVersion must be a whole number
            {'action':'mute','userId':'1','otherId':'2','ifVersion':-1}   | ifVersion must not be negative
            {'action':'mute','userId':'1','otherId':'2','ifVersion':99999999999999999999} | ifVersion is out of range
            {'action':'mute','userId':'1','otherId':'2','ifversion':1}    | ifversion is not a known field
            """)
    void aMalformedCommandGetsItsOwnRefusal(String command, String detail) {
        JsonNode result = admin.post("/v1/batch", Api.batch(Stream.of(command)))
                .ok()
                .json()
                .at("/results/0");

        assertThat(result.required("status").asInt()).isEqualTo(400);
        assertThat(result.required("code").asString()).isEqualTo("invalid");
        assertThat(result.required("detail").asString()).startsWith(detail);
    }

    @Test
    void aBatchNeedsAListOfAtMostAThousand() {
        admin.post("/v1/batch", "{}").invalid("commands");
        assertThat(admin.post("/v1/batch", "{'commands':{}}").problem(400, "invalid"))
                .isEqualTo("commands must be an array");
        admin.post("/v1/batch", Api.batch(Stream.generate(() -> "{}").limit(1001)))
                .problem(413, "too_large");
    }

    @Test
    void aBodyPastTheLimitIsRefusedWhetherOrNotItDeclaresItsLength() {
        String largest = "{\"commands\":[]}" + " ".repeat(MAX_BODY - 15);
        byte[] tooLarge = (largest + " ").getBytes(UTF_8);

        admin.post("/v1/batch", largest).ok();
        admin.send("POST", "/v1/batch", BodyPublishers.ofByteArray(tooLarge)).problem(413, "too_large");
        admin.send("POST", "/v1/batch", BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(tooLarge)))
                .problem(413, "too_large");
    }

    @Test
    void aBodyThatWouldSwellInMemoryIsRefused() {
        admin.post("/v1/batch", "{'commands':[[" + "{},".repeat(100_000) + "{}]]}")
                .problem(413, "too_large");
        admin.post("/v1/batch", "{'commands':" + "[".repeat(100) + "]".repeat(100) + "}")
                .problem(413, "too_large");
    }

    @Test
    void unknownPathsMethodsAndMediaTypesAreProblems() {
        admin.get("/v1/nothing").problem(404, "not_found");
        admin.get("/error").problem(404, "not_found");
        server.nobody().get("/nothing").problem(404, "not_found");
        admin.with("Content-Type", "application/yaml")
                .post("/v1/batch", "commands: []")
                .problem(415, "unsupported_media_type");
        admin.with("Content-Type", "nonsense").post("/v1/batch", "{}").problem(415, "unsupported_media_type");

        Reply wrongMethod = admin.post("/v1/users/1/following/2");
        wrongMethod.problem(405, "method_not_allowed");
        assertThat(wrongMethod.header("Allow")).contains("PUT", "DELETE");
    }

    @Test
    void theAnswerIsJsonWhateverTheClientAccepts() {
        for (String accept : List.of("text/html", "application/yaml")) {
            Reply reply = admin.with("Accept", accept)
                    .post("/v1/batch", "{'commands':[]}")
                    .ok();
            assertThat(reply.header("Content-Type")).isEqualTo("application/json");
        }
    }

    @Test
    void anOversizedUrlIsAProblem() {
        admin.get("/v1/counts?ids=" + "1,".repeat(17_000) + "1").problem(400, "invalid");
        admin.with("Relation-Token", "a".repeat(40_000)).get("/v1/stats").problem(400, "invalid");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/v1/users/{id}/counts",
                "/v1/users/%zz/counts",
                "/v1/users/1%2F2/counts",
                "/v1/counts?ids=%zz",
                "/v1/users/1/followers?cursor=%zz"
            })
    void aMalformedUrlIsAProblem(String target) throws IOException {
        String request = "GET " + target + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer "
                + HttpLayer.TOKENS.admin() + "\r\n\r\n";
        try (Socket socket = admin.open(request)) {
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 400")
                    .contains("application/problem+json", "\"code\":\"invalid\"");
        }
    }

    @Test
    void aCallWithoutAValidTokenIsChallenged() {
        Client nobody = server.nobody();
        String expired = HttpLayer.TOKENS.lasting(Duration.ofSeconds(-1)).admin();
        for (Client client : List.of(nobody, nobody.bearing("x"), nobody.bearing(expired))) {
            Reply reply = client.get("/v1/stats");
            reply.problem(401, "unauthenticated");
            assertThat(reply.header("WWW-Authenticate")).isEqualTo("Bearer");
        }
    }

    @Test
    void anUnexpectedFailureTellsNothingOfItsCause() {
        assertThat(admin.get("/v1/users/1/counts").problem(500, "internal")).doesNotContain("null");
    }
}
