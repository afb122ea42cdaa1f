package dev.relation.server.rest.json;

import com.google.common.collect.Lists;
import dev.relation.core.store.search.Hits;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Schema(name = "Hits", description = "The best match first, ties by id descending")
public record HitsJson(
        List<Item> items,

        @Schema(description = "Absent on the last page") @Nullable
        String nextCursor) {
    @Schema(name = "Hit")
    public record Item(
            String userId,
            String name,
            UUID relationId,
            @Schema(format = "date-time") String since) {}

    public static HitsJson of(Hits hits) {
        return new HitsJson(
                Lists.transform(
                        hits.items(),
                        hit -> new Item(
                                Long.toString(hit.userId()),
                                hit.name(),
                                hits.relationId(hit),
                                Times.format(hit.since()))),
                hits.nextCursor().orElse(null));
    }
}
