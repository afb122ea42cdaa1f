package dev.relation.server.console;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.springframework.http.HttpHeaders;
import org.springframework.web.context.request.ServletWebRequest;

/** Serves the console's files to anyone. They hold no data: the page gets all of that from the API, with a token. */
final class ConsoleServlet extends HttpServlet {
    /** Only these files run, they call only this server, and only the templates can turn text into markup. */
    private static final String POLICY = String.join(
            "; ",
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self' data:",
            "connect-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
            "frame-ancestors 'none'",
            "require-trusted-types-for 'script'",
            "trusted-types lit-html");

    private static final Map<String, String> HEADERS = Map.ofEntries(
            Map.entry("Content-Security-Policy", POLICY),
            Map.entry("X-Content-Type-Options", "nosniff"),
            Map.entry("X-Frame-Options", "DENY"),
            Map.entry("Referrer-Policy", "no-referrer"),
            Map.entry("Cross-Origin-Opener-Policy", "same-origin"),
            Map.entry(HttpHeaders.CACHE_CONTROL, "no-cache"));

    private Map<String, Asset> assets = Map.of();

    @Override
    public void init() throws ServletException {
        try {
            assets = Asset.readAll();
        } catch (IOException e) {
            throw new ServletException(e);
        }
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Asset asset = assets.get(request.getServletPath() + Objects.requireNonNullElse(request.getPathInfo(), ""));
        if (asset == null) {
            response.sendError(HttpServletResponse.SC_NOT_FOUND);
            return;
        }
        HEADERS.forEach(response::setHeader);
        if (!new ServletWebRequest(request, response).checkNotModified(asset.etag())) {
            response.setContentType(asset.type());
            response.getWriter().write(asset.text());
        }
    }
}
