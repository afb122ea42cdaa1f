package dev.relation.client;

import dev.relation.v1.RelationProto;

/**
 * The answer to a command.
 *
 * @param changed false if there was nothing to do
 * @param version that of the edge written, for {@link Command#ifVersion(long)}
 */
public record Written(boolean changed, Relationship relationship, long version) implements Outcome {
    static Written of(RelationProto.Written written) {
        return new Written(written.getChanged(), Relationship.of(written.getRelationship()), written.getVersion());
    }
}
