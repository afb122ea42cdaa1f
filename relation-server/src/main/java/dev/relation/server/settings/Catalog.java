package dev.relation.server.settings;

import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.beans.BeanUtils;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.util.ClassUtils;

/**
 * Every setting of the service, as the {@link ConfigurationProperties} records of its modules declare them.
 *
 * @param records the prefix of each
 */
public record Catalog(Map<Class<?>, String> records, List<Setting> settings) {
    /** One setting. Its default is as it would be written in a file, or empty if it has no fixed one. */
    public record Setting(ConfigurationPropertyName name, Class<?> type, String defaultValue) {
        boolean covers(ConfigurationPropertyName key) {
            return name.equals(key)
                    || (name.isAncestorOf(key) && (Iterable.class.isAssignableFrom(type) || type == Map.class));
        }
    }

    public static Catalog scan() {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(ConfigurationProperties.class, false));
        Map<Class<?>, String> records = scanner.findCandidateComponents("dev.relation").stream()
                .map(found -> ClassUtils.resolveClassName(Objects.requireNonNull(found.getBeanClassName()), null))
                .collect(Collectors.toMap(type -> type, Catalog::prefix));
        return new Catalog(
                records,
                records.entrySet().stream()
                        .flatMap(each -> settings(ConfigurationPropertyName.of(each.getValue()), each.getKey()))
                        .toList());
    }

    /** Whether the key is a setting, or an element of one. */
    boolean has(ConfigurationPropertyName key) {
        return settings.stream().anyMatch(setting -> setting.covers(key));
    }

    boolean isGroup(ConfigurationPropertyName key) {
        return settings.stream().anyMatch(setting -> key.isAncestorOf(setting.name()));
    }

    private static String prefix(Class<?> type) {
        ConfigurationProperties annotation = type.getAnnotation(ConfigurationProperties.class);
        return annotation.value() + annotation.prefix();
    }

    private static Stream<Setting> settings(ConfigurationPropertyName prefix, Class<?> type) {
        return Arrays.stream(BeanUtils.getResolvableConstructor(type).getParameters())
                .flatMap(part -> {
                    var name = prefix.append(DataObjectPropertyName.toDashedForm(part.getName()));
                    return part.getType().isRecord()
                            ? settings(name, part.getType())
                            : Stream.of(new Setting(name, part.getType(), defaultOf(part)));
                });
    }

    private static String defaultOf(Parameter part) {
        DefaultValue given = part.getAnnotation(DefaultValue.class);
        return given == null ? "" : String.join(",", given.value());
    }
}
