package dev.relation.server.rest.json;

import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.BatchResult;
import dev.relation.core.write.Written;
import dev.relation.server.rest.problem.Problem;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

@Schema(name = "BatchResult")
public record BatchResultJson(
        List<Item> results,
        @Schema(description = "Stands for all the commands") String token) {
    @Schema(
            name = "CommandResult",
            description = "A write's answer if status is 200, and else a problem's code and detail")
    public record Item(
            int status,
            @Nullable Boolean changed,
            @Nullable RelationshipJson relationship,
            @Nullable UUID relationId,
            @Nullable Long version,
            @Nullable String code,
            @Nullable String detail,
            @Nullable Long retryAfter) {}

    public static BatchResultJson of(BatchResult batch) {
        return new BatchResultJson(
                batch.results().stream().map(BatchResultJson::item).toList(),
                batch.token().encode());
    }

    private static Item item(BatchResult.Item result) {
        return switch (result) {
            case BatchResult.Applied(Written written) ->
                new Item(
                        HttpStatus.OK.value(),
                        written.changed(),
                        RelationshipJson.of(written.relationship()),
                        written.pair().relationId(),
                        written.version(),
                        null,
                        null,
                        null);
            case BatchResult.Refused(RefusedException reason) -> {
                Problem problem = Problem.of(reason);
                yield new Item(
                        problem.status(),
                        null,
                        null,
                        null,
                        null,
                        problem.code(),
                        problem.detail(),
                        problem.retryAfter());
            }
        };
    }
}
