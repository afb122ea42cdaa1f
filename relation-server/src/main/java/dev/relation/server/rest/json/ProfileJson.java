package dev.relation.server.rest.json;

import dev.relation.core.service.Profile;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(name = "Profile", description = "knownFollowers is absent if the viewer may not see them")
public record ProfileJson(
        CountsJson counts,
        RelationshipJson relationship,
        @Nullable PageJson knownFollowers) {
    public static ProfileJson of(Profile profile) {
        return new ProfileJson(
                CountsJson.of(profile.counts()),
                RelationshipJson.of(profile.relationship()),
                profile.knownFollowers().map(PageJson::of).orElse(null));
    }
}
