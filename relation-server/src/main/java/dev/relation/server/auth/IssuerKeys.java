package dev.relation.server.auth;

import com.google.common.collect.Sets;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.JSONObjectUtils;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jose.util.ResourceRetriever;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.text.ParseException;
import java.time.Duration;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.diagnostics.FailureAnalyzedException;

/** The keys of an OpenID Connect issuer. They are fetched on first use, and again when a token names a new one. */
final class IssuerKeys {
    private static final Logger log = LoggerFactory.getLogger(IssuerKeys.class);
    private static final int TIMEOUT_MS = 2000;
    private static final int MAX_DOCUMENT_BYTES = 256 * 1024;
    private static final Duration LIFE = Duration.ofMinutes(5);
    private static final Duration LIFE_IN_OUTAGE = Duration.ofHours(1);

    /** Anyone can send a token with an unknown key id, and must not be able to flood the issuer that way. */
    private static final Duration BETWEEN_FETCHES = Duration.ofSeconds(1);

    private static final ResourceRetriever HTTP =
            new DefaultResourceRetriever(TIMEOUT_MS, TIMEOUT_MS, MAX_DOCUMENT_BYTES);

    private IssuerKeys() {}

    static JWSKeySelector<SecurityContext> of(String issuer) {
        JWKSource<SecurityContext> keys = JWKSourceBuilder.create(discoveryUrl(issuer), url -> fetch(issuer, url))
                .cache(LIFE.toMillis(), TIMEOUT_MS)
                .refreshAheadCache(false)
                .rateLimited(BETWEEN_FETCHES.toMillis())
                .outageTolerant(LIFE_IN_OUTAGE.toMillis())
                .build();
        return new JWSVerificationKeySelector<>(Sets.union(JWSAlgorithm.Family.RSA, JWSAlgorithm.Family.EC), keys);
    }

    private static URL discoveryUrl(String issuer) {
        try {
            return webUrl(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration");
        } catch (MalformedURLException e) {
            throw new FailureAnalyzedException(
                    "relation.auth.issuer is not a URL: " + issuer,
                    "Set it to the iss claim of your tokens, such as https://login.example.com/realms/app",
                    e);
        }
    }

    private static Resource fetch(String issuer, URL discovery) throws IOException {
        try {
            Map<String, Object> document =
                    JSONObjectUtils.parse(HTTP.retrieveResource(discovery).getContent());
            if (!issuer.equals(document.get("issuer"))) {
                throw new IOException("it calls itself " + document.get("issuer"));
            }
            return HTTP.retrieveResource(webUrl(String.valueOf(document.get("jwks_uri"))));
        } catch (IOException | ParseException e) {
            log.warn("Cannot fetch the keys of the issuer {}: {}", issuer, e.toString());
            throw new IOException(e);
        }
    }

    private static URL webUrl(String text) throws MalformedURLException {
        if (!text.matches("https?://.+")) {
            throw new MalformedURLException("not an HTTP URL: " + text);
        }
        try {
            return URI.create(text).toURL();
        } catch (IllegalArgumentException e) {
            throw new MalformedURLException(e.getMessage());
        }
    }
}
