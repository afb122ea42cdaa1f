package dev.relation.server.console;

import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives the console a servlet of its own, so that a call to the API passes nothing that belongs to it. */
@Configuration(proxyBeanMethods = false)
class ConsoleConfiguration {
    /** The empty pattern is the root alone. */
    @Bean
    ServletRegistrationBean<ConsoleServlet> console() {
        return new ServletRegistrationBean<>(new ConsoleServlet(), "", "/console/*");
    }
}
