package dev.relation.server.settings;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Set;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.core.PriorityOrdered;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.stereotype.Component;

/** Stops the start at a misspelt or invalid setting, before any store is waited for. */
@Component
public final class SettingsCheck implements BeanFactoryPostProcessor, PriorityOrdered {
    private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("relation");
    private static final String VARIABLES = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;

    /** The command line, its launcher and Kubernetes put names of their own there. */
    private static final Set<String> SHARED =
            Set.of(VARIABLES, StandardEnvironment.SYSTEM_PROPERTIES_PROPERTY_SOURCE_NAME);

    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE;
    }

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        check(beans.getBean(ConfigurableEnvironment.class));
    }

    public static void check(ConfigurableEnvironment environment) {
        Catalog catalog = Catalog.scan();
        List<String> unknown = unknown(environment.getPropertySources(), catalog);
        if (!unknown.isEmpty()) {
            throw new FailureAnalyzedException(
                    "There is no such setting: " + String.join(", ", unknown) + ".",
                    "Correct or remove it. docs/configuration.md lists them all.");
        }
        hideGroups(environment.getPropertySources(), catalog);
        catalog.records().forEach((type, prefix) -> Binder.get(environment).bind(prefix, type));
    }

    private static List<String> unknown(MutablePropertySources sources, Catalog catalog) {
        return Streams.stream(ConfigurationPropertySources.from(sources.stream()
                        .filter(source -> !SHARED.contains(source.getName()))
                        .toList()))
                .filter(IterableConfigurationPropertySource.class::isInstance)
                .flatMap(source -> ((IterableConfigurationPropertySource) source).stream())
                .filter(key -> ROOT.isAncestorOf(key) && !catalog.has(key))
                .map(ConfigurationPropertyName::toString)
                .distinct()
                .toList();
    }

    /** Spring would take a client's {@code RELATION_GRPC} for the value of all {@code relation.grpc}, and fail. */
    private static void hideGroups(MutablePropertySources sources, Catalog catalog) {
        if (sources.get(VARIABLES) instanceof SystemEnvironmentPropertySource variables) {
            var kept = Maps.filterKeys(
                    variables.getSource(), name -> !catalog.isGroup(ConfigurationPropertyName.adapt(name, '_')));
            if (kept.size() < variables.getSource().size()) {
                sources.replace(VARIABLES, new SystemEnvironmentPropertySource(VARIABLES, Maps.newHashMap(kept)));
            }
        }
    }
}
