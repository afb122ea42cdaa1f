package dev.relation.server.rest.endpoint;

import dev.relation.core.read.Answer;
import dev.relation.server.rest.dispatch.JsonAnswer;
import java.util.Map;
import java.util.function.Function;
import org.springframework.http.ResponseEntity;

/** The headers that this API adds to HTTP. */
public final class Headers {
    public static final String TOKEN = "Relation-Token";
    public static final String SOURCE = "Relation-Source";
    public static final String STALE_MS = "Relation-Stale-Ms";

    private Headers() {}

    /** The answer to a read, labelled with where it came from and, if that is too long ago, when. */
    static <T, J> ResponseEntity<J> labelled(Answer<T> answer, Function<T, J> toJson) {
        String source = answer.source().label();
        return new JsonAnswer<>(
                toJson.apply(answer.value()),
                answer.staleMs().isEmpty()
                        ? Map.of(SOURCE, source)
                        : Map.of(
                                SOURCE,
                                source,
                                STALE_MS,
                                Long.toString(answer.staleMs().getAsLong())));
    }
}
