package dev.relation.server.rest.json;

import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** A user's download. It is streamed and never built, so this record only describes it. */
@Schema(name = "Export")
public record ExportJson(
        String userId,
        List<EntryJson> following,
        List<EntryJson> followers,
        List<EntryJson> requested,
        List<EntryJson> requests,
        List<EntryJson> blocking,
        List<EntryJson> muting) {

    public static void write(JsonMapper mapper, long user, Function<ListKind, Stream<Entry>> lists, OutputStream out) {
        var entries = mapper.writerFor(EntryJson.class).without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);
        // Closed only on success: closing supplies the missing brackets, and a part would pass for the whole.
        JsonGenerator json = mapper.createGenerator(out);
        json.writeStartObject().writeStringProperty("userId", Long.toString(user));
        for (ListKind kind : ListKind.values()) {
            json.writeArrayPropertyStart(kind.name().toLowerCase(Locale.ROOT));
            lists.apply(kind).forEach(entry -> entries.writeValue(json, EntryJson.of(entry)));
            json.writeEndArray();
        }
        json.writeEndObject().close();
    }
}
