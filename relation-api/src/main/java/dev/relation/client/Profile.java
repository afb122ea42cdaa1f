package dev.relation.client;

import dev.relation.v1.RelationProto;
import java.util.Optional;

/**
 * What a profile page shows of another user.
 *
 * @param knownFollowers the total and a sample, unless the viewer may not see them
 */
public record Profile(Counts counts, Relationship relationship, Optional<Page> knownFollowers) {
    static Profile of(RelationProto.Profile profile) {
        return new Profile(
                Counts.of(profile.getCounts()),
                Relationship.of(profile.getRelationship()),
                profile.hasKnownFollowers() ? Optional.of(Page.of(profile.getKnownFollowers())) : Optional.empty());
    }
}
