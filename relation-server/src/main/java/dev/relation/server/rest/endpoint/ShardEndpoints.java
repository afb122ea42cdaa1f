package dev.relation.server.rest.endpoint;

import dev.relation.core.service.Call;
import dev.relation.core.service.admin.Sharding;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Admin")
@RestController
@RequestMapping("/v1/admin/shards")
class ShardEndpoints {
    record NewShard(
            @Schema(example = "jdbc:mysql://mysql-2:3306/relation") @Nullable
            String url) {}

    private final Sharding sharding;

    ShardEndpoints(Sharding sharding) {
        this.sharding = sharding;
    }

    @Operation(summary = "The shards, and how far a move of slots has come")
    @GetMapping
    Sharding.Overview shards(Call call) {
        return sharding.overview(call);
    }

    @Operation(summary = "Add an empty MySQL database as a shard, and begin to move slots to it")
    @PostMapping(consumes = MediaType.APPLICATION_JSON_VALUE)
    @ResponseStatus(HttpStatus.ACCEPTED)
    Sharding.Overview addShard(Call call, @RequestBody NewShard body) {
        return sharding.add(call, Objects.requireNonNullElse(body.url(), ""));
    }
}
