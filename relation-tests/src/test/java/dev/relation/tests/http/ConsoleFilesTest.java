package dev.relation.tests.http;

import static dev.relation.tests.http.Api.admin;
import static dev.relation.tests.http.Api.nobody;
import static dev.relation.tests.http.Api.service;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsoleFilesTest {
    @ParameterizedTest
    @CsvSource({"/, text/html", "/console/lit-html.js, text/javascript", "/console/pico.css, text/css"})
    void theFilesAreOpenUnderAStrictPolicyAndSentOnce(String path, String type) {
        Reply file = nobody().get(path).ok();

        assertThat(file.header("Content-Type")).startsWith(type);
        assertThat(file.header("X-Content-Type-Options")).isEqualTo("nosniff");
        assertThat(file.header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe", "*", "http");
        nobody().with("If-None-Match", file.header("ETag")).get(path).is(304);
    }

    @Test
    void noOtherResourceIsServed() {
        nobody().get("/console/").problem(404, "not_found");
        nobody().get("/console/application.yml").problem(404, "not_found");
    }

    @Test
    void theRecentReadsAreForAdmins() {
        nobody().get("/v1/admin/reads").problem(401, "unauthenticated");
        service().get("/v1/admin/reads").problem(403, "forbidden");
        assertThat(admin().get("/v1/admin/reads")
                        .ok()
                        .json()
                        .required("bySource")
                        .propertyNames())
                .contains("local", "redis", "mysql", "neo4j");
    }
}
