package dev.relation.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.proc.SingleKeyJWSKeySelector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.boot.diagnostics.FailureAnalyzedException;

/** Chooses the keys that may have signed a token. Each key serves its own family of algorithms and no other. */
final class Keys {
    private static final int MIN_SECRET_BYTES = 32;

    private Keys() {}

    static JWSKeySelector<SecurityContext> of(AuthSettings settings) {
        if (!settings.secret().isEmpty() && !settings.publicKey().isEmpty()) {
            throw new FailureAnalyzedException(
                    "Both relation.auth.secret and relation.auth.public-key are set.", "Set only one of them.");
        }
        if (!settings.secret().isEmpty()) {
            return secret(settings.secret().getBytes(UTF_8));
        }
        if (!settings.publicKey().isEmpty()) {
            return publicKey(settings.publicKey());
        }
        if (!settings.issuer().isEmpty()) {
            return IssuerKeys.of(settings.issuer());
        }
        throw new FailureAnalyzedException(
                "No way to verify bearer tokens is configured, and there is no default.",
                "Set relation.auth.issuer (RELATION_AUTH_ISSUER) to the URL of an OpenID Connect issuer,"
                        + " relation.auth.public-key to a PEM key, or relation.auth.secret to at least "
                        + MIN_SECRET_BYTES + " random bytes.");
    }

    private static JWSKeySelector<SecurityContext> secret(byte[] secret) {
        if (secret.length < MIN_SECRET_BYTES) {
            throw new FailureAnalyzedException(
                    "relation.auth.secret is shorter than " + MIN_SECRET_BYTES + " bytes.",
                    "Set a longer one, such as the output of: openssl rand -hex 32");
        }
        return new SingleKeyJWSKeySelector<>(JWSAlgorithm.HS256, new SecretKeySpec(secret, "HmacSHA256"));
    }

    private static JWSKeySelector<SecurityContext> publicKey(String pemOrPath) {
        try {
            PublicKey key = parse(pemOrPath.contains("-----") ? pemOrPath : Files.readString(Path.of(pemOrPath)));
            var family = key.getAlgorithm().equals("RSA") ? JWSAlgorithm.Family.RSA : JWSAlgorithm.Family.EC;
            return (header, _) -> family.contains(header.getAlgorithm()) ? List.of(key) : List.of();
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new FailureAnalyzedException(
                    "relation.auth.public-key is not an RSA or EC public key, nor a readable file that holds one.",
                    "Give PEM text that starts with -----BEGIN PUBLIC KEY-----, or the path of such a file.",
                    e);
        }
    }

    private static PublicKey parse(String pem) throws GeneralSecurityException {
        var spec = new X509EncodedKeySpec(
                Base64.getDecoder().decode(pem.replaceAll("-----(BEGIN|END) PUBLIC KEY-----|\\s", "")));
        try {
            return KeyFactory.getInstance("RSA").generatePublic(spec);
        } catch (InvalidKeySpecException e) {
            return KeyFactory.getInstance("EC").generatePublic(spec);
        }
    }
}
