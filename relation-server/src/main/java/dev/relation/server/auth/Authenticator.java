package dev.relation.server.auth;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Splitter;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.relation.core.access.Caller;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.JwtValidationException;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;

/** Verifies bearer tokens, and remembers the good ones, since a signature costs more than a cached read. */
public final class Authenticator {
    private static final String SCHEME = "Bearer ";
    private static final int MAX_REMEMBERED_BYTES = 32 << 20;
    private static final int ENTRY_OVERHEAD_BYTES = 200;

    /** So that a long-lived token does not outlast the withdrawal of its key by much. */
    private static final Duration MAX_REMEMBERED = Duration.ofMinutes(5);

    private record Verified(Caller caller, long expiresAtMs) {}

    private final JwtDecoder decoder;
    private final Cache<String, Verified> verified = Caffeine.newBuilder()
            .maximumWeight(MAX_REMEMBERED_BYTES)
            .<String, Verified>weigher((header, _) -> header.length() + ENTRY_OVERHEAD_BYTES)
            .expireAfterWrite(MAX_REMEMBERED)
            .build();

    public Authenticator(AuthSettings settings) {
        decoder = decoder(settings);
    }

    /**
     * The caller that an {@code Authorization} header stands for.
     *
     * @throws RefusedException unauthenticated, if the token is missing or not valid; forbidden, if it is valid but
     *     stands for nobody; unavailable, if the issuer's keys cannot be had
     */
    public Caller authenticate(@Nullable String authorizationHeader) {
        String header = requireBearer(authorizationHeader);
        Verified known = verified.getIfPresent(header);
        if (known != null && System.currentTimeMillis() < known.expiresAtMs()) {
            return known.caller();
        }
        Jwt jwt = decode(header);
        Caller caller = Caller.of(jwt.getSubject(), scopes(jwt));
        verified.put(
                header,
                new Verified(caller, Objects.requireNonNull(jwt.getExpiresAt()).toEpochMilli()));
        return caller;
    }

    public void requireScraper(@Nullable String authorizationHeader) {
        Caller.requireScraper(scopes(decode(requireBearer(authorizationHeader))));
    }

    private static String requireBearer(@Nullable String header) {
        if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw unauthenticated("Send a token as Authorization: Bearer <token>");
        }
        return header;
    }

    private Jwt decode(String header) {
        try {
            return decoder.decode(header.substring(SCHEME.length()).strip());
        } catch (JwtValidationException e) {
            throw unauthenticated(
                    "The token is refused. " + e.getErrors().iterator().next().getDescription());
        } catch (JwtException e) {
            throw e.getCause() instanceof KeySourceException
                    ? RefusedException.unavailable("The keys of the token's issuer cannot be fetched", e)
                    : unauthenticated("The token is not a JWT signed with a key that this service trusts");
        }
    }

    private static List<String> scopes(Jwt jwt) {
        return switch (jwt.getClaims().getOrDefault("scope", jwt.getClaims().get("scp"))) {
            case String text -> Splitter.on(' ').splitToList(text);
            case List<?> list -> list.stream().map(String::valueOf).toList();
            case null, default -> List.of();
        };
    }

    private static JwtDecoder decoder(AuthSettings settings) {
        var processor = new DefaultJWTProcessor<SecurityContext>();
        processor.setJWSKeySelector(Keys.of(settings));
        processor.setJWSTypeVerifier(new DefaultJOSEObjectTypeVerifier<>(
                JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), new JOSEObjectType("application/at+jwt"), null));
        // The validators below check the claims, and say which one failed.
        processor.setJWTClaimsSetVerifier((_, _) -> {});

        List<OAuth2TokenValidator<Jwt>> validators = new ArrayList<>();
        validators.add(new JwtClaimValidator<Instant>(
                JwtClaimNames.EXP, expiry -> expiry != null && expiry.isAfter(Instant.now())));
        validators.add(new JwtTimestampValidator());
        if (!settings.issuer().isEmpty()) {
            validators.add(new JwtIssuerValidator(settings.issuer()));
        }
        validators.add(new JwtAudienceValidator(settings.audience()));
        var decoder = new NimbusJwtDecoder(processor);
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(validators));
        return decoder;
    }

    private static RefusedException unauthenticated(String detail) {
        return new RefusedException(Refusal.UNAUTHENTICATED, detail);
    }
}
