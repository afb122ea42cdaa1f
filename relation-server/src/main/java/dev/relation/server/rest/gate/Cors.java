package dev.relation.server.rest.gate;

import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.server.rest.endpoint.Headers;
import dev.relation.server.rest.problem.Problem;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.http.server.ServletServerHttpResponse;
import org.springframework.web.cors.CorsConfiguration;
import org.springframework.web.cors.DefaultCorsProcessor;
import org.springframework.web.filter.CorsFilter;

/** Lets the pages of some origins call the API. Tokens travel in a header, so cookies are never allowed. */
final class Cors extends DefaultCorsProcessor {
    private Cors() {}

    static CorsFilter filter(List<String> origins) {
        var allowed = new CorsConfiguration();
        allowed.setAllowedOriginPatterns(origins);
        allowed.setAllowedMethods(List.of("GET", "HEAD", "PUT", "POST", "DELETE"));
        allowed.addAllowedHeader(CorsConfiguration.ALL);
        allowed.setExposedHeaders(List.of(
                Headers.SOURCE,
                Headers.STALE_MS,
                HttpHeaders.ETAG,
                HttpHeaders.RETRY_AFTER,
                HttpHeaders.CONTENT_DISPOSITION));
        allowed.setMaxAge(Duration.ofHours(1));
        var filter = new CorsFilter(_ -> allowed);
        filter.setCorsProcessor(new Cors());
        return filter;
    }

    @Override
    protected void rejectRequest(ServerHttpResponse response) throws IOException {
        Problem.of(new RefusedException(Refusal.FORBIDDEN, "CORS does not allow this origin or method"))
                .send(((ServletServerHttpResponse) response).getServletResponse());
    }
}
