package dev.relation.server.rest.gate;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.relation.server.observe.CallMeters;
import dev.relation.server.observe.CallTrace;
import dev.relation.server.observe.Ending;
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
        long start = System.nanoTime();
        var http = (HttpServletRequest) request;
        CallTrace trace =
                tracing.begin(() -> http.getHeader(Tracing.PARENT_HEADER)).orElse(null);
        boolean finished = false;
        try {
            if (trace == null) {
                chain.doFilter(request, response);
            } else {
                traced(trace, request, response, chain);
            }
            finished = true;
        } finally {
            Ending ending = ending(http, (HttpServletResponse) response, finished);
            meters.record(ending, System.nanoTime() - start);
            if (trace != null) {
                trace.end(ending);
            }
        }
    }

    private static void traced(CallTrace trace, ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            trace.within(() -> {
                chain.doFilter(request, response);
                return true;
            });
        } catch (Exception e) {
            Throwables.throwIfInstanceOf(e, IOException.class);
            Throwables.throwIfInstanceOf(e, ServletException.class);
            Throwables.throwIfUnchecked(e);
            throw new ServletException(e);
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
