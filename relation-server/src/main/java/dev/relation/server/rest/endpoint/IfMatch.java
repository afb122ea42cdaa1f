package dev.relation.server.rest.endpoint;

import dev.relation.core.refusal.RefusedException;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** The version of an edge that a write is meant for, if it names one. */
public record IfMatch(OptionalLong version) {
    private static final IfMatch ANY = new IfMatch(OptionalLong.empty());
    private static final Pattern ETAG = Pattern.compile("(\"?)(\\d{1,18})\\1");

    static IfMatch of(String @Nullable [] headers) {
        String text = headers == null ? "*" : String.join(",", headers);
        if (text.equals("*")) {
            return ANY;
        }
        Matcher etag = ETAG.matcher(text);
        if (!etag.matches()) {
            throw RefusedException.invalid(
                    HttpHeaders.IF_MATCH, "must be one ETag that a write returned, such as \"7\"");
        }
        return new IfMatch(OptionalLong.of(Long.parseLong(etag.group(2))));
    }
}
