package dev.relation.server.rest.json;

import dev.relation.core.edge.Relationship;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

@Schema(name = "Relationship", description = "All that holds between a user and userId, as the former sees it")
public record RelationshipJson(
        String userId,
        boolean following,
        boolean followedBy,
        boolean requested,
        boolean requestedBy,
        boolean blocking,
        boolean blockedBy,
        boolean muting) {

    @Schema(name = "Relationships")
    public record Many(List<RelationshipJson> items) {
        public static Many of(List<Relationship> relationships) {
            return new Many(relationships.stream().map(RelationshipJson::of).toList());
        }
    }

    static RelationshipJson of(Relationship relationship) {
        return new RelationshipJson(
                Long.toString(relationship.userId()),
                relationship.following(),
                relationship.followedBy(),
                relationship.requested(),
                relationship.requestedBy(),
                relationship.blocking(),
                relationship.blockedBy(),
                relationship.muting());
    }
}
