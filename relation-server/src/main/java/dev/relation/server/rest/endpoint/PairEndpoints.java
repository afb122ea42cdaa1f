package dev.relation.server.rest.endpoint;

import static org.springframework.http.HttpHeaders.ETAG;

import dev.relation.core.service.Call;
import dev.relation.core.service.Writes;
import dev.relation.core.write.Action;
import dev.relation.core.write.PairCommand;
import dev.relation.core.write.Written;
import dev.relation.server.rest.dispatch.JsonAnswer;
import dev.relation.server.rest.json.BatchJson;
import dev.relation.server.rest.json.BatchResultJson;
import dev.relation.server.rest.json.WrittenJson;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Map;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@Tag(name = "Writes")
@RestController
@RequestMapping("/v1")
class PairEndpoints {
    private final Writes writes;
    private final JsonMapper mapper;

    PairEndpoints(Writes writes, JsonMapper mapper) {
        this.writes = writes;
        this.mapper = mapper;
    }

    @Operation(summary = "Follow, or ask to if the other is private")
    @PutMapping("/users/{id}/following/{other}")
    ResponseEntity<WrittenJson> follow(Call call, @PathVariable long id, @PathVariable long other, IfMatch ifMatch) {
        return apply(call, Action.FOLLOW, id, other, ifMatch);
    }

    @Operation(summary = "Unfollow, or cancel the request")
    @DeleteMapping("/users/{id}/following/{other}")
    ResponseEntity<WrittenJson> unfollow(Call call, @PathVariable long id, @PathVariable long other, IfMatch ifMatch) {
        return apply(call, Action.UNFOLLOW, id, other, ifMatch);
    }

    @Operation(summary = "Accept the other's request")
    @PutMapping("/users/{id}/followers/{other}")
    ResponseEntity<WrittenJson> accept(Call call, @PathVariable long id, @PathVariable long other, IfMatch ifMatch) {
        return apply(call, Action.ACCEPT, id, other, ifMatch);
    }

    @Operation(summary = "Reject the other's request, or remove them as a follower")
    @DeleteMapping("/users/{id}/followers/{other}")
    ResponseEntity<WrittenJson> removeFollower(
            Call call, @PathVariable long id, @PathVariable long other, IfMatch ifMatch) {
        return apply(call, Action.REMOVE_FOLLOWER, id, other, ifMatch);
    }

    @Operation(summary = "Block, which ends follows and requests both ways")
    @PutMapping("/users/{id}/blocking/{other}")
    ResponseEntity<WrittenJson> block(Call call, @PathVariable long id, @PathVariable long other, IfMatch ifMatch) {
        return apply(call, Action.BLOCK, id, other, ifMatch);
    }

    @Operation(summary = "Unblock, which restores no follow")
    @DeleteMapping("/users/{id}/blocking/{other}")
    ResponseEntity<WrittenJson> unblock(Call call, @PathVariable long id, @PathVariable long other, IfMatch ifMatch) {
        return apply(call, Action.UNBLOCK, id, other, ifMatch);
    }

    @Operation(summary = "Mute")
    @PutMapping("/users/{id}/muting/{other}")
    ResponseEntity<WrittenJson> mute(Call call, @PathVariable long id, @PathVariable long other, IfMatch ifMatch) {
        return apply(call, Action.MUTE, id, other, ifMatch);
    }

    @Operation(summary = "Unmute")
    @DeleteMapping("/users/{id}/muting/{other}")
    ResponseEntity<WrittenJson> unmute(Call call, @PathVariable long id, @PathVariable long other, IfMatch ifMatch) {
        return apply(call, Action.UNMUTE, id, other, ifMatch);
    }

    @Operation(summary = "Apply up to 1,000 commands, each with its own result")
    @PostMapping(path = "/batch", consumes = MediaType.APPLICATION_JSON_VALUE)
    BatchResultJson batch(Call call, @RequestBody BatchJson batch) {
        return BatchResultJson.of(writes.batch(call, batch.readers(mapper)));
    }

    private ResponseEntity<WrittenJson> apply(Call call, Action action, long id, long other, IfMatch ifMatch) {
        Written written = writes.apply(call, new PairCommand(action, id, other, ifMatch.version()));
        return new JsonAnswer<>(WrittenJson.of(written), Map.of(ETAG, "\"" + written.version() + "\""));
    }
}
