package dev.relation.server.rest.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(name = "Settings")
public record SettingsJson(
        @JsonProperty(value = "private") @Schema(requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
        Boolean isPrivate) {

    @Schema(name = "SavedSettings")
    public record Saved(@JsonProperty("private") boolean isPrivate, String token) {}

    public boolean wantsPrivate() {
        return Required.field("private", isPrivate);
    }
}
