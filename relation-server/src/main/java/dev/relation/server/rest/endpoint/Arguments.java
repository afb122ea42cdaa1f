package dev.relation.server.rest.endpoint;

import com.google.common.primitives.Ints;
import dev.relation.core.paging.PageRequest;
import dev.relation.server.rest.dispatch.Argument;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Reads the arguments that many endpoints share. */
@Component
class Arguments implements WebMvcConfigurer {
    /** Stands for a limit that is no number, which is refused in the same words as one out of range. */
    private static final int NO_NUMBER = -1;

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new Argument<>(
                PageRequest.class,
                request -> PageRequest.of(request.getParameter("cursor"), limit(request.getParameter("limit")))));
        resolvers.add(
                new Argument<>(IfMatch.class, request -> IfMatch.of(request.getHeaderValues(HttpHeaders.IF_MATCH))));
    }

    static @Nullable Integer limit(@Nullable String text) {
        return text == null ? null : Objects.requireNonNullElse(Ints.tryParse(text), NO_NUMBER);
    }
}
