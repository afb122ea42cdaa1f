package dev.relation.server.auth;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code relation.auth}. An empty one is not set.
 *
 * @param secret the shared secret of HS256 tokens
 * @param publicKey an RSA or EC key as PEM, or the path of a file that holds one
 * @param issuer what {@code iss} must be, and where keys are discovered if neither of the above is set
 * @param audience what {@code aud} must hold
 */
@ConfigurationProperties("relation.auth")
public record AuthSettings(
        @DefaultValue("") String secret,
        @DefaultValue("") String publicKey,
        @DefaultValue("") String issuer,
        @DefaultValue("") String audience) {

    @Override
    public String toString() {
        return "AuthSettings[issuer=" + issuer + ", audience=" + audience + "]";
    }
}
