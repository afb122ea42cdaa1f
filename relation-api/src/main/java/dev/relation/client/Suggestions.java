package dev.relation.client;

import dev.relation.v1.RelationProto;
import java.util.List;

/**
 * Whom a user might follow, best first.
 *
 * @param partial whether the users of a shard were left out because it did not answer
 */
public record Suggestions(List<Suggestion> items, boolean partial) {
    /**
     * One account, and the reason for it.
     *
     * @param followedBy up to three accounts that the user follows and that follow this one
     * @param followedByTotal how many such accounts were found; there may be more
     */
    public record Suggestion(long userId, Reason reason, List<Long> followedBy, int followedByTotal, long followers) {}

    public enum Reason {
        FRIENDS,
        POPULAR,
        /** One that a newer server gives. */
        UNKNOWN
    }

    static Suggestions of(RelationProto.SuggestionsResponse answer) {
        return new Suggestions(
                answer.getItemsList().stream()
                        .map(each -> new Suggestion(
                                each.getUserId(),
                                reason(each.getReason()),
                                List.copyOf(each.getFollowedByList()),
                                each.getFollowedByTotal(),
                                each.getFollowers()))
                        .toList(),
                answer.getPartial());
    }

    private static Reason reason(RelationProto.Suggestion.Reason sent) {
        return switch (sent) {
            case REASON_FRIENDS -> Reason.FRIENDS;
            case REASON_POPULAR -> Reason.POPULAR;
            case REASON_UNSPECIFIED, UNRECOGNIZED -> Reason.UNKNOWN;
        };
    }
}
