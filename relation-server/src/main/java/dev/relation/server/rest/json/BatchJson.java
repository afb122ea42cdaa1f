package dev.relation.server.rest.json;

import dev.relation.core.service.Writes;
import dev.relation.core.write.PairCommand;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.databind.json.JsonMapper;

/** The commands stay unread until each is asked for, so that a malformed one fails alone. */
@Schema(name = "Batch")
public record BatchJson(
        @ArraySchema(schema = @Schema(implementation = CommandJson.class), maxItems = Writes.MAX_BATCH)
        List<Object> commands) {

    public List<Supplier<PairCommand>> readers(JsonMapper mapper) {
        return Required.field("commands", commands).stream()
                .<Supplier<PairCommand>>map(
                        command -> () -> CommandJson.read(() -> mapper.convertValue(command, CommandJson.class)))
                .toList();
    }
}
