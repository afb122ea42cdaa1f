package dev.relation.server.rest.json;

import dev.relation.core.store.count.Counts;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

@Schema(name = "Counts")
public record CountsJson(String userId, long following, long followers) {
    @Schema(name = "ManyCounts")
    public record Many(List<CountsJson> items) {
        public static Many of(List<Counts> counts) {
            return new Many(counts.stream().map(CountsJson::of).toList());
        }
    }

    public static CountsJson of(Counts counts) {
        return new CountsJson(Long.toString(counts.userId()), counts.following(), counts.followers());
    }
}
