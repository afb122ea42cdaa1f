package dev.relation.server.rest.gate;

import static java.util.Objects.requireNonNullElse;

import dev.relation.server.observe.CallMeters;
import dev.relation.server.observe.Ending;
import dev.relation.server.observe.TimedCall;
import dev.relation.server.observe.Tracing;
import dev.relation.server.rest.endpoint.Headers;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.servlet.HandlerMapping;

/** Times each request, and traces some. */
final class Timing implements Filter {
    private final CallMeters meters;
    private final Tracing tracing;

    Timing(CallMeters meters, Tracing tracing) {
        this.meters = meters;
        this.tracing = tracing;
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        var http = (HttpServletRequest) request;
        var call = new TimedCall(meters, tracing, () -> http.getHeader(Tracing.PARENT_HEADER));
        boolean finished = false;
        try {
            call.run(() -> chain.doFilter(request, response));
            finished = true;
        } catch (IOException | ServletException | RuntimeException e) {
            throw e;
        } catch (Exception e) {
            // The compiler widens the chain's two exceptions to this.
            throw new ServletException(e);
        } finally {
            call.end(ending(http, (HttpServletResponse) response, finished));
        }
    }

    private static Ending ending(HttpServletRequest request, HttpServletResponse response, boolean finished) {
        // Tomcat answers an exception with 500 only after this filter.
        int status = finished || response.isCommitted() ? response.getStatus() : 500;
        if (!(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE) instanceof String route)) {
            // Without a route the method is the client's own text.
            return new Ending.Http("UNKNOWN", "UNKNOWN", status, Ending.NO_SOURCE, false);
        }
        return new Ending.Http(
                request.getMethod(),
                route,
                status,
                requireNonNullElse(response.getHeader(Headers.SOURCE), Ending.NO_SOURCE),
                response.containsHeader(Headers.STALE_MS));
    }
}
