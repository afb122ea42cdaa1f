package dev.relation.server.rest.json;

import dev.relation.core.write.Written;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.UUID;

@Schema(name = "Written")
public record WrittenJson(
        boolean changed,
        RelationshipJson relationship,

        @Schema(description = "Stable for the edge written, as in its events")
        UUID relationId,

        @Schema(description = "The version of the edge written, as in the ETag")
        long version,

        @Schema(description = "Send it as Relation-Token to read this write")
        String token) {

    public static WrittenJson of(Written written) {
        return new WrittenJson(
                written.changed(),
                RelationshipJson.of(written.relationship()),
                written.pair().relationId(),
                written.version(),
                written.token().encode());
    }
}
