package dev.relation.server.rest.gate;

import dev.relation.core.access.Caller;
import dev.relation.core.access.Policy;
import dev.relation.core.service.Call;
import dev.relation.server.auth.Authenticator;
import dev.relation.server.rest.endpoint.Headers;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Objects;
import org.springframework.http.HttpHeaders;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;

/**
 * Demands a token, and hands endpoints their {@link Call}. Whatever lies outside the API is for admins. It goes by the
 * route that was matched and not by the URL, so no spelling of a path reaches a handler under another rule.
 */
final class Authentication implements HandlerInterceptor {
    /** The paths that need no token. */
    static final List<String> OPEN =
            List.of("/actuator/health/liveness", "/actuator/health/readiness", "/v3/api-docs*/**", "/swagger-ui*/**");

    private static final String CALLER = Caller.class.getName();

    private final Authenticator authenticator;

    Authentication(Authenticator authenticator) {
        this.authenticator = authenticator;
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        Caller caller = authenticator.authenticate(request.getHeader(HttpHeaders.AUTHORIZATION));
        if (!(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE) instanceof String route
                && route.startsWith("/v1/"))) {
            Policy.requireAdmin(caller);
        }
        request.setAttribute(CALLER, caller);
        // The answer depends on who asks, and a privacy change must show on the next read.
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        return true;
    }

    /** The call of a request that has passed. */
    static Call call(NativeWebRequest request) {
        var caller = (Caller) Objects.requireNonNull(request.getAttribute(CALLER, RequestAttributes.SCOPE_REQUEST));
        return Call.of(caller, request.getHeader(Headers.TOKEN), request.getHeader(Headers.SOURCE));
    }
}
