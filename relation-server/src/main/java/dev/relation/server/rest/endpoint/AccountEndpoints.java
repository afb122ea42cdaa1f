package dev.relation.server.rest.endpoint;

import dev.relation.core.consistency.Token;
import dev.relation.core.service.Call;
import dev.relation.core.service.Exports;
import dev.relation.core.service.Reads;
import dev.relation.core.service.Writes;
import dev.relation.server.rest.json.ExportJson;
import dev.relation.server.rest.json.SettingsJson;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@Tag(name = "Accounts")
@RestController
@RequestMapping("/v1/users/{id}")
class AccountEndpoints {
    record Erasing(String token) {}

    private final Reads reads;
    private final Writes writes;
    private final Exports exports;
    private final JsonMapper mapper;

    AccountEndpoints(Reads reads, Writes writes, Exports exports, JsonMapper mapper) {
        this.reads = reads;
        this.writes = writes;
        this.exports = exports;
        this.mapper = mapper;
    }

    @Operation(summary = "Whether the account is private")
    @GetMapping("/settings")
    SettingsJson settings(Call call, @PathVariable long id) {
        return new SettingsJson(reads.isPrivate(call, id));
    }

    @Operation(summary = "Go private, or go public and accept all requests")
    @PutMapping(path = "/settings", consumes = MediaType.APPLICATION_JSON_VALUE)
    SettingsJson.Saved saveSettings(Call call, @PathVariable long id, @RequestBody SettingsJson settings) {
        Token token = writes.setPrivate(call, id, settings.wantsPrivate());
        return new SettingsJson.Saved(settings.wantsPrivate(), token.encode());
    }

    @Operation(summary = "Erase the account and all its relations, for good")
    @DeleteMapping
    @ResponseStatus(HttpStatus.ACCEPTED)
    Erasing erase(Call call, @PathVariable long id) {
        return new Erasing(writes.erase(call, id).encode());
    }

    @Operation(summary = "Download the user's name, settings and relations")
    @ApiResponse(
            responseCode = "200",
            description = "OK",
            content = @Content(schema = @Schema(implementation = ExportJson.class)))
    @GetMapping("/export")
    void export(Call call, @PathVariable long id, HttpServletResponse response) throws IOException {
        var download = exports.download(call, id);
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"relations-" + id + ".json\"");
        ExportJson.write(mapper, id, download, response.getOutputStream());
    }
}
