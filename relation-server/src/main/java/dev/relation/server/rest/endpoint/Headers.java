package dev.relation.server.rest.endpoint;

import dev.relation.core.read.Answer;
import java.util.function.Function;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** The headers that this API adds to HTTP. */
public final class Headers {
    public static final String TOKEN = "Relation-Token";
    public static final String SOURCE = "Relation-Source";
    public static final String STALE_MS = "Relation-Stale-Ms";

    private Headers() {}

    /** The answer to a read, labelled with where it came from and, if that is too long ago, when. */
    static <T, J> ResponseEntity<J> labelled(Answer<T> answer, Function<T, J> toJson) {
        var response = ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_JSON)
                .header(SOURCE, answer.source().label());
        answer.staleMs().ifPresent(age -> response.header(STALE_MS, Long.toString(age)));
        return response.body(toJson.apply(answer.value()));
    }
}
