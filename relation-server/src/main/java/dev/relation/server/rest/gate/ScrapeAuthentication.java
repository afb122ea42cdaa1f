package dev.relation.server.rest.gate;

import dev.relation.server.auth.Authenticator;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.http.HttpHeaders;
import org.springframework.web.servlet.HandlerInterceptor;

/** Guards the metrics in place of {@link Authentication}, so that a scraper need not hold an admin's token. */
record ScrapeAuthentication(Authenticator authenticator) implements HandlerInterceptor {
    static final String PATH = "/actuator/prometheus";

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        authenticator.requireScraper(request.getHeader(HttpHeaders.AUTHORIZATION));
        return true;
    }
}
