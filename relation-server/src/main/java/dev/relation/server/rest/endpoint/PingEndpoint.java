package dev.relation.server.rest.endpoint;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Lookups")
@RestController
class PingEndpoint {
    @Operation(summary = "Check the bearer token, and do nothing else")
    @GetMapping("/v1/ping")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void ping() {}
}
