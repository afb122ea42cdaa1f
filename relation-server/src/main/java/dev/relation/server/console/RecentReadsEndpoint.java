package dev.relation.server.console;

import dev.relation.core.access.Policy;
import dev.relation.core.service.Call;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Admin")
@RestController
class RecentReadsEndpoint {
    private final RecentReads reads;

    RecentReadsEndpoint(RecentReads reads) {
        this.reads = reads;
    }

    @Operation(summary = "This instance's reads of the last seconds, by source")
    @GetMapping("/v1/admin/reads")
    RecentReads.Tally recentReads(Call call) {
        Policy.requireAdmin(call.caller());
        return reads.tally();
    }
}
