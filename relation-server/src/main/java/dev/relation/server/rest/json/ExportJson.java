package dev.relation.server.rest.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.relation.core.paging.ListKind;
import dev.relation.core.service.Exports;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** A user's download. It is streamed and never built, so this record only describes it. */
@Schema(name = "Export")
public record ExportJson(
        String userId,
        String name,
        @JsonProperty("private") boolean isPrivate,
        List<EntryJson> following,
        List<EntryJson> followers,
        List<EntryJson> requested,
        List<EntryJson> requests,
        List<EntryJson> blocking,
        List<EntryJson> muting) {

    public static void write(JsonMapper mapper, long user, Exports.Download download, OutputStream out) {
        var entries = mapper.writerFor(EntryJson.class).without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);
        // Closed only on success: closing supplies the missing brackets, and a part would pass for the whole.
        JsonGenerator json = mapper.createGenerator(out);
        json.writeStartObject().writeStringProperty("userId", Long.toString(user));
        json.writeStringProperty("name", download.name()).writeBooleanProperty("private", download.isPrivate());
        for (ListKind kind : ListKind.values()) {
            json.writeArrayPropertyStart(kind.name().toLowerCase(Locale.ROOT));
            download.lists().apply(kind).forEach(entry -> entries.writeValue(json, EntryJson.of(entry)));
            json.writeEndArray();
        }
        json.writeEndObject().close();
    }
}
