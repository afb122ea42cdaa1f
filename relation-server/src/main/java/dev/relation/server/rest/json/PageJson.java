package dev.relation.server.rest.json;

import com.google.common.collect.Lists;
import dev.relation.core.paging.Page;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(name = "Page", description = "Newest first, ties by id descending")
public record PageJson(
        List<EntryJson> items,

        @Schema(description = "Absent on the last page") @Nullable
        String nextCursor,

        @Schema(description = "The length of the whole list; intersections only") @Nullable
        Long total) {

    public static PageJson of(Page page) {
        return new PageJson(
                Lists.transform(page.items(), EntryJson::of),
                page.nextCursor().orElse(null),
                page.total().isPresent() ? page.total().getAsLong() : null);
    }
}
