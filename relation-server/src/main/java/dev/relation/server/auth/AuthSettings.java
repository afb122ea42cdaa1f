package dev.relation.server.auth;

import static com.google.common.base.Preconditions.checkArgument;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code relation.auth}. Of the first three, an empty one is not set.
 *
 * @param secret the shared secret of HS256 tokens
 * @param publicKey an RSA or EC key as PEM, or the path of a file that holds one
 * @param issuer what {@code iss} must be, and where keys are discovered if neither of the above is set
 * @param audience what {@code aud} must hold, so that no token for another application passes
 */
@ConfigurationProperties("relation.auth")
public record AuthSettings(
        @DefaultValue("") String secret,
        @DefaultValue("") String publicKey,
        @DefaultValue("") String issuer,
        @DefaultValue("relation") String audience) {
    public AuthSettings {
        checkArgument(!audience.isBlank(), "relation.auth.audience must not be empty");
    }

    @Override
    public String toString() {
        return "AuthSettings[issuer=" + issuer + ", audience=" + audience + "]";
    }
}
