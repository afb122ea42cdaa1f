package dev.relation.server.rest.json;

import dev.relation.core.edge.UserId;
import dev.relation.core.service.Names;
import dev.relation.core.store.search.People;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

@Schema(name = "Name")
public record NameJson(
        @Schema(example = "Ada Lovelace", maxLength = Names.MAX_LENGTH, description = "Empty for none")
        String name) {
    @Schema(name = "SavedName")
    public record Saved(String name, String token) {}

    @Schema(name = "UserName")
    public record OfUser(
            @Schema(example = "1") String userId,
            @Schema(example = "Ada Lovelace") String name) {}

    @Schema(name = "Names")
    public record Many(
            @ArraySchema(maxItems = Names.MAX_NAMES) List<OfUser> items) {
        /** Of a user's several names, the last counts. */
        public Map<Long, String> byUser() {
            Map<Long, String> names = new HashMap<>();
            for (OfUser item : Required.field("items", items)) {
                names.put(
                        UserId.parse("userId", Required.field("item", item).userId()),
                        Required.field("name", item.name()));
            }
            return names;
        }
    }

    @Schema(name = "SavedNames")
    public record ManySaved(
            @Schema(description = "Those who were left without a name")
            List<String> erased,

            String token) {
        public static ManySaved of(People.Saved saved) {
            return new ManySaved(
                    saved.erased().stream().sorted().map(String::valueOf).toList(),
                    saved.token().encode());
        }
    }

    public String text() {
        return Required.field("name", name);
    }
}
