package dev.relation.server.rest.dispatch;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.ModelAndViewContainer;
import tools.jackson.databind.json.JsonMapper;

/** A 200 in JSON, which is sent with no negotiation and no search for a converter. */
public final class JsonAnswer<T> extends ResponseEntity<T> {
    private static final HttpHeaders NONE = HttpHeaders.readOnlyHttpHeaders(new HttpHeaders());

    private final Map<String, String> headers;

    public JsonAnswer(T body, Map<String, String> headers) {
        super(body, NONE, HttpStatus.OK);
        this.headers = headers;
    }

    record Sender(JsonMapper mapper) implements HandlerMethodReturnValueHandler {
        @Override
        public boolean supportsReturnType(MethodParameter returned) {
            return returned.getParameterType() == JsonAnswer.class;
        }

        @Override
        public void handleReturnValue(
                @Nullable Object value,
                MethodParameter returned,
                ModelAndViewContainer container,
                NativeWebRequest request)
                throws IOException {
            var answer = (JsonAnswer<?>) Objects.requireNonNull(value);
            var response = Objects.requireNonNull(request.getNativeResponse(HttpServletResponse.class));
            byte[] body = mapper.writeValueAsBytes(answer.getBody());
            container.setRequestHandled(true);
            answer.headers.forEach(response::addHeader);
            response.setContentType(MediaType.APPLICATION_JSON_VALUE);
            response.setContentLength(body.length);
            response.getOutputStream().write(body);
        }
    }
}
