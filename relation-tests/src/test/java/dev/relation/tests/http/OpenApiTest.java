package dev.relation.tests.http;

import static dev.relation.tests.http.Api.nobody;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiTest {
    private final JsonNode document = nobody().get("/v3/api-docs").ok().json();

    @Test
    void thePageToTryItOnIsOpen() {
        assertThat(nobody().get("/swagger-ui.html").is(302).header("Location")).endsWith("/swagger-ui/index.html");
        nobody().get("/swagger-ui/index.html").ok();
        nobody().get("/v3/api-docs/swagger-config").ok();
        assertThat(document.at("/components/securitySchemes/bearer/scheme").asString())
                .isEqualTo("bearer");
    }

    @Test
    void everyOperationIsSummarisedAndNeedsAToken() {
        assertThat(document.required("paths").size()).isGreaterThan(20);
        document.required("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) -> {
                    assertThat(operation.required("summary").asString()).hasSizeBetween(4, 70);
                    nobody().send(
                                    method.toUpperCase(Locale.ROOT),
                                    path.replaceAll("\\{\\w+}", "1"),
                                    BodyPublishers.noBody())
                            .problem(401, "unauthenticated");
                }));
    }

    @Test
    void everySchemaThatIsReferredToExists() {
        assertThat(document.findValuesAsString("$ref"))
                .isNotEmpty()
                .allSatisfy(ref -> assertThat(document.at(ref.substring(1)).isObject())
                        .as(ref)
                        .isTrue());
    }

    @Test
    void suggestionsHaveALimitOfTheirOwnAndNoCursor() {
        JsonNode parameters = document.required("paths")
                .required("/v1/users/{id}/suggestions")
                .at("/get/parameters");
        assertThat(parameters.findValuesAsString("name"))
                .containsExactly("id", "limit", "Relation-Token", "Relation-Source");
        assertThat(parameters.at("/1/schema/type").asString()).isEqualTo("integer");
        assertThat(parameters.at("/1/schema/maximum").asInt()).isEqualTo(100);
    }

    @Test
    void aPageIsDescribedAsItIsCalled() {
        JsonNode followers =
                document.required("paths").required("/v1/users/{id}/followers").required("get");

        assertThat(followers.required("parameters").findValuesAsString("name"))
                .containsExactly("id", "limit", "cursor", "Relation-Token", "Relation-Source");
        assertThat(document.at("/components/schemas/Page/required")).isEqualTo(Reply.parse("['items']"));
        assertThat(document.at("/components/schemas/Settings/required")).isEqualTo(Reply.parse("['private']"));
        assertThat(document.at("/components/schemas/Command/required"))
                .isEqualTo(Reply.parse("['action','otherId','userId']"));
    }

    @Test
    void aWriteTakesItsIdsAsTextAndAnETag() {
        JsonNode follow = document.required("paths")
                .required("/v1/users/{id}/following/{other}")
                .required("put");

        assertThat(follow.required("parameters").findValuesAsString("name"))
                .containsExactly("id", "other", "Relation-Token", "If-Match");
        assertThat(follow.required("parameters").findValuesAsString("type")).containsOnly("string");
        assertThat(follow.at("/responses/200/headers").propertyNames()).containsExactly("ETag");
    }

    @Test
    void aLaneMayFeedACopyOfAnyName() {
        assertThat(document.at("/components/schemas/Lane/properties/copy").propertyNames())
                .contains("type")
                .doesNotContain("enum");
    }
}
