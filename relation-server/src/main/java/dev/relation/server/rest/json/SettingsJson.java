package dev.relation.server.rest.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;

@Schema(name = "Settings")
public record SettingsJson(@JsonProperty("private") Boolean isPrivate) {

    @Schema(name = "SavedSettings")
    public record Saved(@JsonProperty("private") boolean isPrivate, String token) {}

    public boolean wantsPrivate() {
        return Required.field("private", isPrivate);
    }
}
