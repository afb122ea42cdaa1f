package dev.relation.server.rest.gate;

import dev.relation.core.refusal.RefusedException;
import dev.relation.server.rest.problem.Problem;
import io.micrometer.core.instrument.Counter;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.springframework.http.HttpHeaders;

/** Refuses a request at once when too many are at work. Virtual threads would otherwise take on any number. */
final class LoadShedder implements Filter {
    private static final long LARGE_BODY_BYTES = 16 * 1024;
    private static final Problem OVERLOADED = Problem.of(RefusedException.unavailable("The service is overloaded"));

    private final Semaphore permits;
    private final Counter shed;
    private final Predicate<HttpServletRequest> counts;

    private LoadShedder(int limit, Counter shed, Predicate<HttpServletRequest> counts) {
        this.permits = new Semaphore(limit);
        this.shed = shed;
        this.counts = counts;
    }

    static LoadShedder ofRequests(int limit, Counter shed) {
        return new LoadShedder(limit, shed, _ -> true);
    }

    /** Bounds the memory that bodies take. */
    static LoadShedder ofLargeBodies(int limit, Counter shed) {
        return new LoadShedder(limit, shed, request -> {
            long length = request.getContentLengthLong();
            return length > LARGE_BODY_BYTES || (length < 0 && hasBody(request));
        });
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (!counts.test((HttpServletRequest) request)) {
            chain.doFilter(request, response);
        } else if (permits.tryAcquire()) {
            try {
                chain.doFilter(request, response);
            } finally {
                permits.release();
            }
        } else {
            shed.increment();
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
