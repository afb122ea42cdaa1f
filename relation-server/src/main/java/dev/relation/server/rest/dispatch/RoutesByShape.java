package dev.relation.server.rest.dispatch;

import com.google.common.collect.Iterables;
import jakarta.servlet.http.HttpServletRequest;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Finds a route whose variables are all numbers in one lookup. Spring would try the path on every pattern. */
final class RoutesByShape extends RequestMappingHandlerMapping {
    private static final char NUMBER = '#';

    private record Route(RequestMappingInfo mapping, HandlerMethod handler) {}

    /** By method and path, with {@link #NUMBER} for each variable. No request can hold that character. */
    private final Map<String, Route> routes = new HashMap<>();

    /** Before the actuator's routes, which would otherwise be tried on every call. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    protected void handlerMethodsInitialized(Map<RequestMappingInfo, HandlerMethod> handlers) {
        handlers.forEach((mapping, handler) -> {
            if (goesByPathAlone(mapping)) {
                String shape = Iterables.getOnlyElement(mapping.getPatternValues())
                        .replaceAll("\\{\\w+}", String.valueOf(NUMBER));
                var route = new Route(mapping, handler.createWithResolvedBean());
                mapping.getMethodsCondition().getMethods().forEach(method -> routes.put(method + shape, route));
            }
        });
    }

    @Override
    protected @Nullable HandlerMethod lookupHandlerMethod(String path, HttpServletRequest request) throws Exception {
        Route route = routes.get(shape(request.getMethod(), path));
        if (route == null) {
            return super.lookupHandlerMethod(path, request);
        }
        request.setAttribute(BEST_MATCHING_HANDLER_ATTRIBUTE, route.handler());
        handleMatch(route.mapping(), path, request);
        return route.handler();
    }

    private static boolean goesByPathAlone(RequestMappingInfo mapping) {
        return mapping.getPatternValues().size() == 1
                && mapping.getConsumesCondition().isEmpty()
                && mapping.getProducesCondition().isEmpty()
                && mapping.getParamsCondition().isEmpty()
                && mapping.getHeadersCondition().isEmpty();
    }

    private static String shape(String method, String path) {
        var shape = new StringBuilder(method.length() + path.length()).append(method);
        for (int at = 0; at < path.length(); ) {
            int start = at++;
            boolean isNumber = path.charAt(start) == '/';
            for (; at < path.length() && path.charAt(at) != '/'; at++) {
                isNumber &= path.charAt(at) >= '0' && path.charAt(at) <= '9';
            }
            if (isNumber && at > start + 1) {
                shape.append('/').append(NUMBER);
            } else {
                shape.append(path, start, at);
            }
        }
        return shape.toString();
    }
}
