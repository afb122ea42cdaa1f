package dev.relation.tests.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.AsymmetricJWK;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.relation.core.access.Caller;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.server.auth.AuthSettings;
import dev.relation.server.auth.Authenticator;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.diagnostics.FailureAnalyzedException;

class AuthenticatorTest {
    private static final JWK SECRET = secret(HttpLayer.SECRET);
    private static final Caller SEVEN = new Caller.User(7);

    private final Authenticator bySecret = new Authenticator(new AuthSettings(HttpLayer.SECRET, "", "", "relation"));

    /** An OpenID Connect issuer on loopback. */
    private static final class Issuer implements AutoCloseable {
        final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        final String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/realm";
        final AtomicInteger fetches = new AtomicInteger();
        volatile JWK key;
        volatile boolean up = true;

        Issuer(JWK first) throws IOException {
            key = first;
            serve(
                    "/realm/.well-known/openid-configuration",
                    () -> "{\"issuer\":\"%s\",\"jwks_uri\":\"%s/keys\"}".formatted(url, url));
            serve("/realm/keys", () -> {
                fetches.incrementAndGet();
                return new JWKSet(key.toPublicJWK()).toString();
            });
            server.start();
        }

        Authenticator authenticator() {
            return new Authenticator(new AuthSettings("", "", url, "relation"));
        }

        String token(JWK signer) throws JOSEException {
            return sign(signer, claims().issuer(url).audience("relation"));
        }

        @Override
        public void close() {
            server.stop(0);
        }

        private void serve(String path, Supplier<String> body) {
            server.createContext(path, exchange -> {
                try (exchange) {
                    exchange.sendResponseHeaders(up ? 200 : 502, 0);
                    exchange.getResponseBody().write(body.get().getBytes(UTF_8));
                }
            });
        }
    }

    @Test
    void scopesDecideWhoTheCallerIs() throws JOSEException {
        assertThat(bySecret.authenticate(sign(SECRET, claims()))).isEqualTo(SEVEN);
        assertThat(bySecret.authenticate(sign(SECRET, claims().claim("scope", "openid administer"))))
                .isEqualTo(SEVEN);
        assertThat(bySecret.authenticate(sign(SECRET, claims().claim("scope", "openid service"))))
                .isEqualTo(new Caller.Service());
        assertThat(bySecret.authenticate(sign(SECRET, claims().claim("scope", List.of("service", "admin")))))
                .isEqualTo(new Caller.Admin());
        assertThat(bySecret.authenticate(sign(SECRET, claims().claim("scp", List.of("service")))))
                .isEqualTo(new Caller.Service());
        assertRefused(bySecret, sign(SECRET, claims().subject("ada")), Refusal.FORBIDDEN);
        assertRefused(bySecret, sign(SECRET, claims().claim("scope", "metrics")), Refusal.FORBIDDEN);
    }

    @Test
    void theSchemeMayBeInAnyCase() throws JOSEException {
        assertThat(bySecret.authenticate(sign(SECRET, claims()).replace("Bearer", "bearer")))
                .isEqualTo(SEVEN);
    }

    @Test
    void whatIsNotSignedWithTheSecretIsRefused() throws JOSEException {
        String unsigned = "Bearer " + new PlainJWT(claims().build()).serialize();
        String otherSecret = sign(secret("another secret of thirty-two bytes"), claims());
        for (String header : Arrays.asList(
                null, "", "Bearer ", "Bearer a.b.c", "Basic YTpi", unsigned, otherSecret, sign(ec("a"), claims()))) {
            assertRefused(bySecret, header, Refusal.UNAUTHENTICATED);
        }
    }

    @Test
    void aTokenMustExpireAndBeWithinItsTime() throws JOSEException {
        assertRefused(bySecret, sign(SECRET, claims().claim("exp", null)), Refusal.UNAUTHENTICATED);
        assertRefused(bySecret, sign(SECRET, claims().claim("exp", inSeconds(-1))), Refusal.UNAUTHENTICATED);
        assertRefused(bySecret, sign(SECRET, claims().claim("nbf", inSeconds(120))), Refusal.UNAUTHENTICATED);
    }

    @Test
    void aRememberedTokenStillExpires() throws JOSEException {
        String header = sign(SECRET, claims().claim("exp", inSeconds(3)));

        assertThat(bySecret.authenticate(header)).isEqualTo(SEVEN);
        await().untilAsserted(() -> assertRefused(bySecret, header, Refusal.UNAUTHENTICATED));
    }

    @Test
    void theIssuerIsCheckedIfSet() throws JOSEException {
        var strict = new Authenticator(new AuthSettings(HttpLayer.SECRET, "", "login", "relation"));

        assertThat(strict.authenticate(sign(SECRET, claims().issuer("login").audience(List.of("feed", "relation")))))
                .isEqualTo(SEVEN);

        assertRefused(strict, sign(SECRET, claims().audience("relation")), Refusal.UNAUTHENTICATED);
    }

    @Test
    void aTokenThatIsNotMeantForThisServiceIsRefused() throws JOSEException {
        assertRefused(bySecret, sign(SECRET, claims().audience("feed")), Refusal.UNAUTHENTICATED);
        assertRefused(bySecret, sign(SECRET, claims().claim("aud", null)), Refusal.UNAUTHENTICATED);
    }

    @Test
    void aPublicKeyVerifiesAsTextOrFromAFile(@TempDir Path folder) throws Exception {
        JWK rsa = new RSAKeyGenerator(2048).algorithm(JWSAlgorithm.RS256).generate();
        JWK ec = ec("a");
        Path file = Files.writeString(folder.resolve("key.pem"), pem(ec));
        var byText = new Authenticator(new AuthSettings("", pem(rsa), "", "relation"));
        var byFile = new Authenticator(new AuthSettings("", file.toString(), "", "relation"));

        assertThat(byText.authenticate(sign(rsa, claims()))).isEqualTo(SEVEN);
        assertThat(byFile.authenticate(sign(ec, claims()))).isEqualTo(SEVEN);
        assertRefused(byFile, sign(ec("b"), claims()), Refusal.UNAUTHENTICATED);
        assertRefused(byText, sign(secret(pem(rsa)), claims()), Refusal.UNAUTHENTICATED);
    }

    @Test
    void anIssuersKeysAreDiscoveredAndFollowARotation() throws Exception {
        try (var issuer = new Issuer(ec("first"))) {
            Authenticator authenticator = issuer.authenticator();
            assertThat(authenticator.authenticate(issuer.token(issuer.key))).isEqualTo(SEVEN);
            assertRefused(
                    authenticator,
                    sign(issuer.key, claims().issuer("other").audience("relation")),
                    Refusal.UNAUTHENTICATED);
            assertRefused(authenticator, issuer.token(ec("first")), Refusal.UNAUTHENTICATED);

            issuer.key = ec("second");
            assertThat(authenticator.authenticate(issuer.token(issuer.key))).isEqualTo(SEVEN);
        }
    }

    @Test
    void anIssuerThatIsDownMeansUnavailableUntilItIsBack() throws Exception {
        try (var issuer = new Issuer(ec("a"))) {
            issuer.up = false;
            Authenticator authenticator = issuer.authenticator();
            String header = issuer.token(issuer.key);
            assertRefused(authenticator, header, Refusal.UNAVAILABLE);

            issuer.up = true;
            await().ignoreExceptions()
                    .until(() -> authenticator.authenticate(header).equals(SEVEN));

            issuer.up = false;
            assertThat(authenticator.authenticate(issuer.token(issuer.key))).isEqualTo(SEVEN);
        }
    }

    @Test
    void unknownKeyIdsDoNotEachCostTheIssuerAFetch() throws Exception {
        try (var issuer = new Issuer(ec("a"))) {
            Authenticator authenticator = issuer.authenticator();
            String header = issuer.token(ec("unknown"));
            for (int i = 0; i < 100; i++) {
                assertThatThrownBy(() -> authenticator.authenticate(header)).isInstanceOf(RefusedException.class);
            }

            assertThat(issuer.fetches.get()).isLessThan(20);
            assertThat(authenticator.authenticate(issuer.token(issuer.key))).isEqualTo(SEVEN);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "short, '', '', shorter than 32 bytes",
        "'', -----BEGIN PUBLIC KEY-----, '', not an RSA or EC public key",
        "'', missing.pem, '', nor a readable file",
        "'', '', login.example.com, not a URL",
        "secret, key, '', Both"
    })
    void aBadSettingIsExplained(String secret, String key, String issuer, String message) {
        assertThatThrownBy(() -> new Authenticator(new AuthSettings(secret, key, issuer, "relation")))
                .hasMessageContaining(message);
    }

    @Test
    void theServerDoesNotStartWithoutAWayToVerify() {
        assertThatThrownBy(() -> new HttpLayer("relation.auth.secret=").close())
                .isInstanceOfSatisfying(
                        FailureAnalyzedException.class,
                        failure -> assertThat(failure).hasMessageContaining("no default"));
    }

    private static void assertRefused(Authenticator authenticator, String header, Refusal refusal) {
        assertThatThrownBy(() -> authenticator.authenticate(header))
                .isInstanceOfSatisfying(
                        RefusedException.class,
                        refused -> assertThat(refused.refusal()).isEqualTo(refusal));
    }

    private static JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder().subject("7").audience("relation").claim("exp", inSeconds(600));
    }

    private static long inSeconds(long seconds) {
        return Instant.now().getEpochSecond() + seconds;
    }

    private static String sign(JWK key, JWTClaimsSet.Builder claims) throws JOSEException {
        JWSAlgorithm algorithm = JWSAlgorithm.parse(key.getAlgorithm().getName());
        var header = new JWSHeader.Builder(algorithm).keyID(key.getKeyID()).type(new JOSEObjectType("at+jwt"));
        var jwt = new SignedJWT(header.build(), claims.build());
        jwt.sign(new DefaultJWSSignerFactory().createJWSSigner(key, algorithm));
        return "Bearer " + jwt.serialize();
    }

    private static JWK secret(String text) {
        return new OctetSequenceKey.Builder(text.getBytes(UTF_8))
                .algorithm(JWSAlgorithm.HS256)
                .build();
    }

    private static JWK ec(String id) throws JOSEException {
        return new ECKeyGenerator(Curve.P_256)
                .keyID(id)
                .algorithm(JWSAlgorithm.ES256)
                .generate();
    }

    private static String pem(JWK key) throws JOSEException {
        byte[] encoded = ((AsymmetricJWK) key).toPublicKey().getEncoded();
        return "-----BEGIN PUBLIC KEY-----\n" + Base64.getMimeEncoder().encodeToString(encoded)
                + "\n-----END PUBLIC KEY-----\n";
    }
}
