package dev.relation.server.rest.endpoint;

import dev.relation.core.edge.UserId;
import dev.relation.core.service.Call;
import dev.relation.core.service.Suggestions;
import dev.relation.server.rest.json.SuggestionsJson;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Lookups")
@RestController
@RequestMapping("/v1")
class SuggestionEndpoint {
    private final Suggestions suggestions;

    SuggestionEndpoint(Suggestions suggestions) {
        this.suggestions = suggestions;
    }

    @Operation(summary = "Whom the user might follow, each with the reason")
    @GetMapping("/users/{id}/suggestions")
    ResponseEntity<SuggestionsJson> suggestions(
            Call call,
            @PathVariable String id,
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
        return Headers.labelled(suggestions.of(call, UserId.parse("id", id), Paging.limit(limit)), SuggestionsJson::of);
    }
}
