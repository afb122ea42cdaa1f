package dev.relation.server.rest.problem;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a client is told of a failure. Only text that was written for clients gets into one.
 *
 * @param retryAfter in seconds, if the same call may succeed later
 */
@Schema(description = "An RFC 9457 problem")
public record Problem(
        String type,
        String title,
        int status,
        @Schema(example = "invalid") String code,
        String detail,

        @Schema(description = "Seconds to wait before trying again")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        Long retryAfter) {

    public static Problem of(RefusedException refused) {
        Long seconds = refused.retryAfter()
                .map(wait -> Math.max(1, Math.ceilDiv(wait.toMillis(), 1000)))
                .orElse(null);
        return of(statusOf(refused.refusal()), refused.refusal().code(), refused.getMessage(), seconds);
    }

    static Problem of(Exception failure) {
        return switch (failure) {
            case RefusedException refused -> of(refused);
            case HttpMessageNotReadableException unreadable -> of(BadBody.of("body", unreadable.getCause()));
            case MissingServletRequestParameterException missing ->
                of(RefusedException.invalid(missing.getParameterName(), "is required"));
            case MethodArgumentTypeMismatchException mismatch ->
                of(RefusedException.invalid(mismatch.getName(), BadBody.expectation(mismatch.getRequiredType())));
            case InvalidParameterException _ -> of(RefusedException.invalid("query", "cannot be decoded"));
            case ErrorResponse error -> ofStatus(error.getStatusCode().value());
            default -> ofStatus(HttpStatus.INTERNAL_SERVER_ERROR.value());
        };
    }

    /** For a request that Tomcat or Spring turned away. */
    static Problem ofStatus(int code) {
        HttpStatus status = Objects.requireNonNullElse(HttpStatus.resolve(code), HttpStatus.INTERNAL_SERVER_ERROR);
        return switch (status) {
            case NOT_FOUND -> of(status, "not_found", "There is no such path. /swagger-ui.html lists them", null);
            case METHOD_NOT_ALLOWED -> of(status, "method_not_allowed", "This path does not take that method", null);
            case UNSUPPORTED_MEDIA_TYPE ->
                of(status, "unsupported_media_type", "Content-Type must be application/json", null);
            case NOT_ACCEPTABLE -> of(status, "not_acceptable", "Accept must allow application/json", null);
            case SERVICE_UNAVAILABLE -> of(RefusedException.unavailable("The service is not ready"));
            case INTERNAL_SERVER_ERROR -> of(status, "internal", "The service failed. Its log has the cause", null);
            case URI_TOO_LONG, REQUEST_HEADER_FIELDS_TOO_LARGE -> ofStatus(HttpStatus.BAD_REQUEST.value());
            default ->
                of(
                        status,
                        Refusal.INVALID.code(),
                        "The request is malformed, or its URL and headers are too long",
                        null);
        };
    }

    /** Sends this as the whole answer. */
    public void send(HttpServletResponse response) throws IOException {
        byte[] body = JsonMapper.shared().writeValueAsBytes(this);
        response.setStatus(status);
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.setContentLength(body.length);
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        if (retryAfter != null) {
            response.setHeader(HttpHeaders.RETRY_AFTER, retryAfter.toString());
        }
        if (status == HttpStatus.UNAUTHORIZED.value()) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        response.getOutputStream().write(body);
    }

    private static Problem of(HttpStatus status, String code, String detail, @Nullable Long retryAfter) {
        return new Problem("about:blank", status.getReasonPhrase(), status.value(), code, detail, retryAfter);
    }

    private static HttpStatus statusOf(Refusal refusal) {
        return switch (refusal) {
            case INVALID, SELF -> HttpStatus.BAD_REQUEST;
            case UNAUTHENTICATED -> HttpStatus.UNAUTHORIZED;
            case FORBIDDEN -> HttpStatus.FORBIDDEN;
            case BLOCKED, NO_REQUEST, FOLLOW_LIMIT, ERASED -> HttpStatus.CONFLICT;
            case VERSION_CONFLICT -> HttpStatus.PRECONDITION_FAILED;
            case TOO_LARGE -> HttpStatus.CONTENT_TOO_LARGE;
            case RATE_LIMITED -> HttpStatus.TOO_MANY_REQUESTS;
            case UNAVAILABLE -> HttpStatus.SERVICE_UNAVAILABLE;
        };
    }
}
