package dev.relation.tests.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An answer, and the checks that most tests make of one. */
record Reply(HttpResponse<String> response) {
    static JsonNode parse(String json, Object... arguments) {
        return JsonMapper.shared().readTree(json.replace('\'', '"').formatted(arguments));
    }

    int status() {
        return response.statusCode();
    }

    String header(String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    JsonNode json() {
        return JsonMapper.shared().readTree(response.body());
    }

    Reply is(int status) {
        assertThat(status())
                .as("%s answered %s", response.request(), response.body())
                .isEqualTo(status);
        return this;
    }

    Reply ok() {
        return is(200);
    }

    /** Checks that this is a well-formed problem, and gives its detail. */
    String problem(int status, String code) {
        is(status);
        assertThat(header("Content-Type")).startsWith("application/problem+json");
        assertThat(json().required("status").asInt()).isEqualTo(status);
        assertThat(json().required("code").asString()).isEqualTo(code);
        assertThat(json().required("title").asString()).isNotEmpty();
        assertThat(response.body()).doesNotContain("Exception", "java.", "dev.relation", "org.", "Tomcat");
        if (status == 429 || status == 503) {
            assertThat(Long.parseLong(header("Retry-After"))).isPositive();
        }
        return json().required("detail").asString();
    }

    void invalid(String field) {
        assertThat(problem(400, "invalid")).startsWith(field + " ");
    }

    void forbidden() {
        problem(403, "forbidden");
    }

    boolean changed() {
        return ok().json().required("changed").asBoolean();
    }

    /** The ids of a page. */
    List<Long> ids() {
        return ids(ok().json().required("items"));
    }

    static List<Long> ids(JsonNode entries) {
        return entries.valueStream()
                .map(entry -> Long.parseLong(entry.required("userId").stringValue()))
                .toList();
    }

    /** The names of what is true in a relationship. */
    static List<String> flags(JsonNode relationship) {
        return relationship
                .propertyStream()
                .filter(field ->
                        field.getValue().isBoolean() && field.getValue().asBoolean())
                .map(Map.Entry::getKey)
                .toList();
    }

    List<String> flags() {
        return flags(ok().json().required("relationship"));
    }
}
