package dev.relation.server.rest.gate;

import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads and writes JSON bodies in one piece. A request's is cut off at a limit, whatever length it declares. An
 * answer's gets a length, which sends it in one packet where chunks would take two.
 */
final class WholeBodies extends JacksonJsonHttpMessageConverter {
    /** Twice what the largest import takes. */
    private static final int MAX_BYTES = 2 << 20;

    private static final int USUAL_BYTES = 2048;

    private record Received(HttpHeaders getHeaders, InputStream getBody) implements HttpInputMessage {}

    private record Held(HttpHeaders getHeaders, OutputStream getBody) implements HttpOutputMessage {}

    WholeBodies(JsonMapper mapper) {
        super(mapper);
    }

    @Override
    public Object read(ResolvableType type, HttpInputMessage message, @Nullable Map<String, Object> hints)
            throws IOException {
        byte[] body = message.getBody().readNBytes(MAX_BYTES + 1);
        if (body.length > MAX_BYTES) {
            throw new RefusedException(Refusal.TOO_LARGE, "A body holds at most " + MAX_BYTES + " bytes");
        }
        return super.read(type, new Received(message.getHeaders(), new ByteArrayInputStream(body)), hints);
    }

    @Override
    protected void writeInternal(
            Object value, ResolvableType type, HttpOutputMessage message, @Nullable Map<String, Object> hints)
            throws IOException {
        var body = new ByteArrayOutputStream(USUAL_BYTES);
        super.writeInternal(value, type, new Held(message.getHeaders(), body), hints);
        message.getHeaders().setContentLength(body.size());
        body.writeTo(message.getBody());
    }
}
