package dev.relation.server.rest.endpoint;

import com.google.common.base.Splitter;
import dev.relation.core.edge.UserId;
import dev.relation.core.service.Call;
import dev.relation.core.service.Reads;
import dev.relation.core.service.Suggestions;
import dev.relation.core.store.count.Stats;
import dev.relation.server.rest.json.CountsJson;
import dev.relation.server.rest.json.ProfileJson;
import dev.relation.server.rest.json.RelationshipJson;
import dev.relation.server.rest.json.SuggestionsJson;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Lookups")
@RestController
@RequestMapping("/v1")
class LookupEndpoints {
    private final Reads reads;
    private final Suggestions suggestions;

    LookupEndpoints(Reads reads, Suggestions suggestions) {
        this.reads = reads;
        this.suggestions = suggestions;
    }

    @Operation(summary = "How the user stands with each of up to 500 others")
    @GetMapping("/users/{id}/relationships")
    ResponseEntity<RelationshipJson.Many> relationships(Call call, @PathVariable long id, @RequestParam String ids) {
        return Headers.labelled(reads.relationships(call, id, parse(ids)), RelationshipJson.Many::of);
    }

    @Operation(summary = "The user's following and follower counts")
    @GetMapping("/users/{id}/counts")
    ResponseEntity<CountsJson> counts(Call call, @PathVariable long id) {
        return Headers.labelled(reads.counts(call, List.of(id)), counts -> CountsJson.of(counts.getFirst()));
    }

    @Operation(summary = "The counts of up to 500 users")
    @GetMapping("/counts")
    ResponseEntity<CountsJson.Many> manyCounts(Call call, @RequestParam String ids) {
        return Headers.labelled(reads.counts(call, parse(ids)), CountsJson.Many::of);
    }

    @Operation(summary = "The other's counts, the relationship and known followers")
    @GetMapping("/users/{id}/profile/{other}")
    ResponseEntity<ProfileJson> profile(Call call, @PathVariable long id, @PathVariable long other) {
        return Headers.labelled(reads.profile(call, id, other), ProfileJson::of);
    }

    @Operation(summary = "The number of users and follows")
    @GetMapping("/stats")
    ResponseEntity<Stats> stats(Call call) {
        return Headers.labelled(reads.stats(call), Function.identity());
    }

    @Operation(summary = "Whom the user might follow, each with the reason")
    @GetMapping("/users/{id}/suggestions")
    ResponseEntity<SuggestionsJson> suggestions(
            Call call,
            @PathVariable long id,
            @Parameter(
                            schema =
                                    @Schema(
                                            type = "integer",
                                            minimum = "1",
                                            maximum = "" + Suggestions.MAX_LIMIT,
                                            defaultValue = "" + Suggestions.DEFAULT_LIMIT))
                    @RequestParam(required = false)
                    @Nullable
                    String limit) {
        return Headers.labelled(suggestions.of(call, id, Arguments.limit(limit)), SuggestionsJson::of);
    }

    @Operation(summary = "Check the bearer token, and do nothing else")
    @GetMapping("/ping")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void ping() {}

    private static List<Long> parse(String ids) {
        return ids.isEmpty()
                ? List.of()
                : Splitter.on(',')
                        .splitToStream(ids)
                        .map(id -> UserId.parse("ids", id))
                        .toList();
    }
}
