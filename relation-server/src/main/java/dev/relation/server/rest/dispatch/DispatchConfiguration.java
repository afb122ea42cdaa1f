package dev.relation.server.rest.dispatch;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.webmvc.autoconfigure.WebMvcRegistrations;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.json.JsonMapper;

/** Puts each short cut before Spring's own way, which still takes whatever the short cut does not. */
@Configuration(proxyBeanMethods = false)
class DispatchConfiguration implements WebMvcRegistrations {
    private final JsonMapper mapper;

    DispatchConfiguration(JsonMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public RequestMappingHandlerMapping getRequestMappingHandlerMapping() {
        return new RoutesByShape();
    }

    @Override
    public RequestMappingHandlerAdapter getRequestMappingHandlerAdapter() {
        return new RequestMappingHandlerAdapter() {
            @Override
            public void afterPropertiesSet() {
                super.afterPropertiesSet();
                setArgumentResolvers(before(new PathIds(), getArgumentResolvers()));
                setReturnValueHandlers(before(new JsonAnswer.Sender(mapper), getReturnValueHandlers()));
            }
        };
    }

    private static <T> List<T> before(T first, @Nullable List<T> rest) {
        return Stream.concat(Stream.of(first), Objects.requireNonNull(rest).stream())
                .toList();
    }
}
