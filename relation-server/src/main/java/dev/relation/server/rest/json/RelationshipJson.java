package dev.relation.server.rest.json;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Relationship;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonSerialize;

@Schema(name = "Relationship", description = "All that holds between a user and userId, as the former sees it")
@JsonSerialize(using = RelationshipJson.Writer.class)
public record RelationshipJson(
        @Schema(implementation = String.class) long userId,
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
            return new Many(Lists.transform(relationships, RelationshipJson::of));
        }
    }

    static RelationshipJson of(Relationship relationship) {
        return new RelationshipJson(
                relationship.userId(),
                relationship.following(),
                relationship.followedBy(),
                relationship.requested(),
                relationship.requestedBy(),
                relationship.blocking(),
                relationship.blockedBy(),
                relationship.muting());
    }

    /** A check holds many, and reflection on their fields would be most of its cost. */
    static final class Writer extends ValueSerializer<RelationshipJson> {
        private static final SerializedString FOLLOWING = new SerializedString("following");
        private static final SerializedString FOLLOWED_BY = new SerializedString("followedBy");
        private static final SerializedString REQUESTED = new SerializedString("requested");
        private static final SerializedString REQUESTED_BY = new SerializedString("requestedBy");
        private static final SerializedString BLOCKING = new SerializedString("blocking");
        private static final SerializedString BLOCKED_BY = new SerializedString("blockedBy");
        private static final SerializedString MUTING = new SerializedString("muting");

        @Override
        public void serialize(RelationshipJson value, JsonGenerator json, SerializationContext context) {
            EntryJson.startWithId(json, value.userId);
            json.writeName(FOLLOWING).writeBoolean(value.following);
            json.writeName(FOLLOWED_BY).writeBoolean(value.followedBy);
            json.writeName(REQUESTED).writeBoolean(value.requested);
            json.writeName(REQUESTED_BY).writeBoolean(value.requestedBy);
            json.writeName(BLOCKING).writeBoolean(value.blocking);
            json.writeName(BLOCKED_BY).writeBoolean(value.blockedBy);
            json.writeName(MUTING).writeBoolean(value.muting);
            json.writeEndObject();
        }
    }
}
