package dev.relation.server.rest.gate;

import dev.relation.core.service.Call;
import dev.relation.server.auth.Authenticator;
import dev.relation.server.observe.CallMeters;
import dev.relation.server.observe.Capacity;
import dev.relation.server.observe.Tracing;
import dev.relation.server.rest.dispatch.Argument;
import jakarta.servlet.Filter;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.handler.MappedInterceptor;
import tools.jackson.databind.json.JsonMapper;

/** Sets the gates up in order. CORS is first, so that a browser can read a refusal too. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(HttpSettings.class)
class GateConfiguration implements WebMvcConfigurer {
    private final HttpSettings settings;
    private final JsonMapper mapper;

    GateConfiguration(HttpSettings settings, JsonMapper mapper) {
        this.settings = settings;
        this.mapper = mapper;
    }

    @Bean
    FilterRegistrationBean<Filter> apiTiming(CallMeters meters, Tracing tracing) {
        return beforeApi(0, new Timing(meters, tracing));
    }

    @Bean
    FilterRegistrationBean<Filter> apiCors() {
        var registration = beforeApi(1, Cors.filter(settings.corsOrigins()));
        registration.setEnabled(!settings.corsOrigins().isEmpty());
        return registration;
    }

    @Bean
    FilterRegistrationBean<Filter> requestShedder(CallMeters meters) {
        return beforeApi(2, new LoadShedder(meters.capacity("http.max-in-flight", settings.maxInFlight()), _ -> true));
    }

    @Bean
    FilterRegistrationBean<Filter> largeBodyShedder(CallMeters meters) {
        Capacity capacity = meters.capacity("http.max-large-bodies", settings.maxLargeBodies());
        return beforeApi(3, new LoadShedder(capacity, LoadShedder::hasLargeBody));
    }

    /** As a bean it guards every handler mapping, the actuator's among them. */
    @Bean
    MappedInterceptor httpAuthentication(Authenticator authenticator) {
        var others = Stream.concat(Authentication.OPEN.stream(), Stream.of(ScrapeAuthentication.PATH));
        return new MappedInterceptor(null, others.toArray(String[]::new), new Authentication(authenticator));
    }

    @Bean
    MappedInterceptor scrapeAuthentication(Authenticator authenticator) {
        return new MappedInterceptor(new String[] {ScrapeAuthentication.PATH}, new ScrapeAuthentication(authenticator));
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new Argument<>(Call.class, Authentication::call));
    }

    @Override
    public void configureMessageConverters(HttpMessageConverters.ServerBuilder converters) {
        converters.withJsonConverter(new WholeBodies(mapper));
    }

    /** Spring looks at Accept only after the endpoint has run, and would refuse to answer a write that it had made. */
    @Override
    public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
        negotiation.ignoreAcceptHeader(true).defaultContentType(MediaType.APPLICATION_JSON, MediaType.ALL);
    }

    private static FilterRegistrationBean<Filter> beforeApi(int order, Filter filter) {
        var registration = new FilterRegistrationBean<>(filter);
        registration.addUrlPatterns("/v1/*");
        registration.setOrder(order);
        return registration;
    }
}
