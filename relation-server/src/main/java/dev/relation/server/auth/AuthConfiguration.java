package dev.relation.server.auth;

import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Provides the {@link Authenticator}. */
@Configuration(proxyBeanMethods = false)
public class AuthConfiguration {
    /** Runs before any other bean is made, so that a bad setting is reported before a store is waited for. */
    @Bean
    static BeanFactoryPostProcessor authSettingsCheck(Environment environment) {
        return _ -> Keys.of(settings(environment));
    }

    @Bean
    Authenticator authenticator(Environment environment) {
        return new Authenticator(settings(environment));
    }

    private static AuthSettings settings(Environment environment) {
        return Binder.get(environment).bindOrCreate("relation.auth", AuthSettings.class);
    }
}
