package dev.relation.server.rest.json;

import dev.relation.core.paging.Entry;
import io.swagger.v3.oas.annotations.media.Schema;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.io.NumberOutput;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonSerialize;

@Schema(name = "Entry")
@JsonSerialize(using = EntryJson.Writer.class)
public record EntryJson(
        @Schema(implementation = String.class, example = "7")
        long userId,

        @Schema(implementation = String.class, format = "date-time")
        long since) {
    private static final SerializedString USER_ID = new SerializedString("userId");
    private static final SerializedString SINCE = new SerializedString("since");
    private static final int MAX_DIGITS = 20;

    public static EntryJson of(Entry entry) {
        return new EntryJson(entry.userId(), entry.since());
    }

    static void startWithId(JsonGenerator json, long userId) {
        byte[] digits = new byte[MAX_DIGITS];
        json.writeStartObject()
                .writeName(USER_ID)
                .writeRawUTF8String(digits, 0, NumberOutput.outputLong(userId, digits, 0));
    }

    /** Makes no strings, and spares Jackson its search for what to escape, which together would be most of a page's cost. */
    static final class Writer extends ValueSerializer<EntryJson> {
        @Override
        public void serialize(EntryJson value, JsonGenerator json, SerializationContext context) {
            startWithId(json, value.userId);
            byte[] time = Times.bytes(value.since);
            json.writeName(SINCE).writeRawUTF8String(time, 0, time.length).writeEndObject();
        }
    }
}
