package dev.relation.search;

import static com.google.common.base.Preconditions.checkArgument;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of search. docs/configuration.md describes them.
 *
 * @param url without one, search is off
 */
@ConfigurationProperties("relation.search")
public record SearchSettings(
        @DefaultValue("") String url,
        @DefaultValue("") String username,
        @DefaultValue("") String password,
        @DefaultValue("relation-people") String index) {
    public SearchSettings {
        checkArgument(
                url.isEmpty() || url.matches("https?://[^\\s@{}?#]+"),
                "relation.search.url must be an http or https URL with no login in it");
        checkArgument(
                index.matches("[a-z][a-z0-9_-]{0,199}"),
                "relation.search.index must be small letters, digits, '_' and '-'");
    }

    @Override
    public String toString() {
        return url + "/" + index;
    }
}
