package dev.relation.stack.plan;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.relation.stack.host.StackException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Signs bearer tokens for a server whose {@code relation.auth.secret} is known. */
public final class Tokens {
    private final String secret;
    private final Duration life;

    /** Its tokens last a day. */
    public Tokens(String secret) {
        this(secret, Duration.ofDays(1));
    }

    private Tokens(String secret, Duration life) {
        this.secret = secret;
        this.life = life;
    }

    /** A negative life gives tokens that have expired. */
    public Tokens lasting(Duration life) {
        return new Tokens(secret, life);
    }

    public String admin() {
        return sign("admin", "admin");
    }

    public String service() {
        return sign("service", "service");
    }

    public String metrics() {
        return sign("metrics", "metrics");
    }

    public String user(long id) {
        return sign(Long.toString(id), null);
    }

    private String sign(String subject, @Nullable String scope) {
        var claims = new JWTClaimsSet.Builder()
                .subject(subject)
                .audience("relation")
                .claim("scope", scope)
                .claim("exp", Instant.now().plus(life).getEpochSecond());
        var token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims.build());
        try {
            token.sign(new MACSigner(secret));
        } catch (JOSEException e) {
            throw new StackException("could not sign a token: " + e.getMessage(), e);
        }
        return token.serialize();
    }
}
