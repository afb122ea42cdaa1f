package dev.relation.server.rest.endpoint;

import dev.relation.core.edge.UserId;
import dev.relation.core.reconcile.Findings;
import dev.relation.core.service.Call;
import dev.relation.core.service.admin.GraphExport;
import dev.relation.core.service.admin.Imports;
import dev.relation.core.service.admin.Monitor;
import dev.relation.core.service.admin.Operations;
import dev.relation.core.write.Imported;
import dev.relation.server.rest.json.ArchiveCsv;
import dev.relation.server.rest.json.ImportJson;
import dev.relation.server.rest.json.StatusJson;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Admin")
@RestController
@RequestMapping("/v1/admin")
class AdminEndpoints {
    record Synced(boolean synced) {}

    record Verified(List<Findings> copies) {}

    record Rebuilding(String copy) {}

    private static final String CSV = "text/csv";

    private final Operations operations;
    private final Monitor monitor;
    private final Imports imports;
    private final GraphExport export;

    AdminEndpoints(Operations operations, Monitor monitor, Imports imports, GraphExport export) {
        this.operations = operations;
        this.monitor = monitor;
        this.imports = imports;
        this.export = export;
    }

    @Operation(summary = "Wait until every copy holds all acknowledged writes")
    @PostMapping("/sync")
    Synced sync(
            Call call,
            @Parameter(description = "Wait for this copy and the follower table only")
                    @RequestParam(required = false)
                    @Nullable
                    String copy) {
        if (copy == null) {
            operations.sync(call);
        } else {
            operations.sync(call, copy);
        }
        return new Synced(true);
    }

    @Operation(summary = "Stores, lanes, lag and totals")
    @GetMapping("/status")
    StatusJson status(Call call) {
        return StatusJson.of(monitor.status(call));
    }

    @Operation(summary = "Bring in up to 10,000 follows, other relations or settings")
    @PostMapping(path = "/import", consumes = MediaType.APPLICATION_JSON_VALUE)
    Imported importRelations(Call call, @RequestBody ImportJson body) {
        return imports.add(call, body.toShipment());
    }

    @Operation(summary = "Compare every copy with the truth, for all users or one")
    @PostMapping("/verify")
    Verified verify(
            Call call,
            @RequestParam(defaultValue = "false") boolean repair,
            @RequestParam(required = false) @Nullable String user) {
        OptionalLong only =
                user == null || user.isEmpty() ? OptionalLong.empty() : OptionalLong.of(UserId.parse("user", user));
        return new Verified(operations.verify(call, only, repair));
    }

    @Operation(summary = "Begin to rebuild a copy from the truth")
    @PostMapping("/rebuild/{copy}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Rebuilding rebuild(
            Call call,
            @Parameter(description = "As the lanes of the status name it", example = "redis") @PathVariable
                    String copy) {
        return new Rebuilding(operations.rebuild(call, copy).label());
    }

    @Operation(summary = "Download the whole graph as it stood at one moment")
    @ApiResponse(
            responseCode = "200",
            description = "OK",
            content = @Content(mediaType = CSV, schema = @Schema(type = "string")))
    @GetMapping("/export")
    void exportGraph(Call call, HttpServletResponse response) throws IOException {
        response.setContentType(CSV);
        var csv = new ArchiveCsv(response.getOutputStream());
        export.read(call, csv);
        csv.send();
    }
}
