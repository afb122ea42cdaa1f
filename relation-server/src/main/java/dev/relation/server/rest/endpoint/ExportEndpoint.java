package dev.relation.server.rest.endpoint;

import dev.relation.core.service.Call;
import dev.relation.core.service.GraphExport;
import dev.relation.server.rest.json.ArchiveCsv;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Admin")
@RestController
class ExportEndpoint {
    private static final String CSV = "text/csv";

    private final GraphExport export;

    ExportEndpoint(GraphExport export) {
        this.export = export;
    }

    @Operation(summary = "Download the whole graph as it stood at one moment")
    @ApiResponse(
            responseCode = "200",
            description = "OK",
            content = @Content(mediaType = CSV, schema = @Schema(type = "string")))
    @GetMapping("/v1/admin/export")
    void exportGraph(Call call, HttpServletResponse response) throws IOException {
        response.setContentType(CSV);
        var csv = new ArchiveCsv(response.getOutputStream());
        export.read(call, csv);
        csv.send();
    }
}
