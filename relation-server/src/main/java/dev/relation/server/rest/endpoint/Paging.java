package dev.relation.server.rest.endpoint;

import com.google.common.primitives.Ints;
import dev.relation.core.paging.PageRequest;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Hands endpoints their {@link PageRequest}, from {@code cursor} and {@code limit}. */
@Component
class Paging implements HandlerMethodArgumentResolver, WebMvcConfigurer {
    /** Stands for a limit that is no number, which is refused in the same words as one out of range. */
    private static final int NO_NUMBER = -1;

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == PageRequest.class;
    }

    @Override
    public PageRequest resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        return PageRequest.of(request.getParameter("cursor"), limit(request.getParameter("limit")));
    }

    static @Nullable Integer limit(@Nullable String text) {
        return text == null ? null : Objects.requireNonNullElse(Ints.tryParse(text), NO_NUMBER);
    }
}
