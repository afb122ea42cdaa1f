package dev.relation.server.rest.json;

import com.google.common.collect.Lists;
import dev.relation.core.read.suggest.Offer;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

@Schema(name = "Suggestions", description = "The best first")
public record SuggestionsJson(
        List<Item> items,

        @Schema(description = "Whether the users of a shard were left out because it did not answer")
        boolean partial) {
    @Schema(name = "Suggestion")
    public record Item(
            String userId,

            @Schema(allowableValues = {"friends", "popular"})
            String reason,

            @Schema(description = "Up to three accounts that the user follows and that follow this one")
            List<String> followedBy,

            @Schema(description = "How many such accounts were found; there may be more")
            int followedByTotal,

            long followers) {}

    public static SuggestionsJson of(Offer offer) {
        return new SuggestionsJson(
                Lists.transform(
                        offer.items(),
                        each -> new Item(
                                Long.toString(each.userId()),
                                each.isPopular() ? "popular" : "friends",
                                Lists.transform(each.followedBy(), String::valueOf),
                                each.followedByTotal(),
                                each.followers())),
                offer.isPartial());
    }
}
