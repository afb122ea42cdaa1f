package dev.relation.server.observe;

import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Provides what watches the calls and the stores. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(TracingSettings.class)
class ObserveConfiguration {
    @Bean
    CallMeters callMeters(MeterRegistry registry) {
        return new CallMeters(registry);
    }

    @Bean
    Tracing tracing(@Value("${spring.application.name}") String service, TracingSettings settings) {
        return settings.endpoint().isEmpty() ? new Tracing.Off() : new Tracing.Otlp(service, settings);
    }
}
