package dev.relation.server.rest.json;

import com.google.common.collect.Maps;
import dev.relation.core.edge.UserId;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.write.Action;
import dev.relation.core.write.PairCommand;
import dev.relation.server.rest.problem.BadBody;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

@Schema(name = "Command")
public record CommandJson(
        @Schema(
                allowableValues = {
                    "follow",
                    "unfollow",
                    "accept",
                    "remove_follower",
                    "block",
                    "unblock",
                    "mute",
                    "unmute"
                })
        String action,

        @Schema(example = "1") String userId,
        @Schema(example = "2") String otherId,

        @Schema(description = "Apply only if the edge is at this version") @Nullable
        Long ifVersion) {

    private static final Map<String, Action> ACTIONS =
            Maps.uniqueIndex(List.of(Action.values()), action -> action.name().toLowerCase(Locale.ROOT));

    /** Throws the refusal of JSON that is no command. */
    public static PairCommand read(Supplier<@Nullable CommandJson> parser) {
        try {
            return Required.field("command", parser.get()).toCommand();
        } catch (JacksonException e) {
            throw BadBody.of("command", e);
        }
    }

    private PairCommand toCommand() {
        Action known = ACTIONS.get(action);
        if (known == null) {
            throw RefusedException.invalid("action", "must be one of " + String.join(", ", ACTIONS.keySet()));
        }
        if (ifVersion != null && ifVersion < 0) {
            throw RefusedException.invalid("ifVersion", "must not be negative");
        }
        return new PairCommand(
                known,
                UserId.parse("userId", userId),
                UserId.parse("otherId", otherId),
                ifVersion == null ? OptionalLong.empty() : OptionalLong.of(ifVersion));
    }
}
