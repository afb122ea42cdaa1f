package dev.relation.server.rest.gate;

import dev.relation.core.refusal.RefusedException;
import dev.relation.server.observe.Capacity;
import dev.relation.server.rest.problem.Problem;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.function.Predicate;
import org.springframework.http.HttpHeaders;

/** Refuses a request that counts, at once, when too many such are at work. */
record LoadShedder(Capacity capacity, Predicate<HttpServletRequest> counts) implements Filter {
    private static final long LARGE_BODY_BYTES = 16 * 1024;
    private static final Problem OVERLOADED = Problem.of(RefusedException.unavailable("The service is overloaded"));

    /** Such requests have a bound of their own, for the memory that they take. */
    static boolean hasLargeBody(HttpServletRequest request) {
        long length = request.getContentLengthLong();
        return length > LARGE_BODY_BYTES || (length < 0 && hasBody(request));
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (!counts.test((HttpServletRequest) request)) {
            chain.doFilter(request, response);
        } else if (capacity.tryEnter()) {
            try {
                chain.doFilter(request, response);
            } finally {
                capacity.leave();
            }
        } else {
            OVERLOADED.send((HttpServletResponse) response);
        }
    }

    /** HTTP/2 announces a body of unknown length with no header. */
    private static boolean hasBody(HttpServletRequest request) {
        return request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null
                || (request.getProtocol().startsWith("HTTP/2")
                        && request.getMethod().startsWith("P"));
    }
}
