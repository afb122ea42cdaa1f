package dev.relation.server.rest.json;

import dev.relation.core.edge.UserId;
import dev.relation.core.service.Imports;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.stream.IntStream;

@Schema(name = "Import")
public record ImportJson(
        @ArraySchema(maxItems = Imports.MAX_FOLLOWS) List<Follow> follows) {
    public record Follow(
            @Schema(example = "1") String userId,
            @Schema(example = "2") String otherId) {}

    @Schema(name = "Imported")
    public record Result(long imported, long duplicates, long selfLoops, long skipped) {
        public static Result of(Imports.Result result) {
            return new Result(result.imported(), result.duplicates(), result.selfLoops(), result.skipped());
        }
    }

    public List<Imports.Follow> toFollows() {
        return IntStream.range(0, Required.field("follows", follows).size())
                .mapToObj(this::follow)
                .toList();
    }

    private Imports.Follow follow(int index) {
        String field = "follows[" + index + "]";
        Follow follow = Required.field(field, follows.get(index));
        return new Imports.Follow(
                UserId.parse(field + ".userId", follow.userId()), UserId.parse(field + ".otherId", follow.otherId()));
    }
}
