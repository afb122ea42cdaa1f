package dev.relation.client;

import dev.relation.v1.RelationProto;
import java.util.UUID;

/**
 * The answer to a command.
 *
 * @param changed false if there was nothing to do
 * @param relationId stable for the edge written, as in its events
 * @param version that of the edge written, for {@link Command#ifVersion(long)}
 */
public record Written(boolean changed, Relationship relationship, UUID relationId, long version) implements Outcome {
    static Written of(RelationProto.Written written) {
        return new Written(
                written.getChanged(),
                Relationship.of(written.getRelationship()),
                UUID.fromString(written.getRelationId()),
                written.getVersion());
    }
}
