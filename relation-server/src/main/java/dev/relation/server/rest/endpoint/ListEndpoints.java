package dev.relation.server.rest.endpoint;

import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.service.Call;
import dev.relation.core.service.Reads;
import dev.relation.server.rest.json.PageJson;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Lists")
@RestController
@RequestMapping("/v1/users/{id}")
class ListEndpoints {
    private final Reads reads;

    ListEndpoints(Reads reads) {
        this.reads = reads;
    }

    @Operation(summary = "Those whom the user follows")
    @GetMapping("/following")
    ResponseEntity<PageJson> following(Call call, @PathVariable long id, PageRequest page) {
        return list(call, id, ListKind.FOLLOWING, page);
    }

    @Operation(summary = "Those who follow the user")
    @GetMapping("/followers")
    ResponseEntity<PageJson> followers(Call call, @PathVariable long id, PageRequest page) {
        return list(call, id, ListKind.FOLLOWERS, page);
    }

    @Operation(summary = "Follow requests received")
    @GetMapping("/requests")
    ResponseEntity<PageJson> requests(Call call, @PathVariable long id, PageRequest page) {
        return list(call, id, ListKind.REQUESTS, page);
    }

    @Operation(summary = "Follow requests sent")
    @GetMapping("/requested")
    ResponseEntity<PageJson> requested(Call call, @PathVariable long id, PageRequest page) {
        return list(call, id, ListKind.REQUESTED, page);
    }

    @Operation(summary = "Those whom the user blocks")
    @GetMapping("/blocking")
    ResponseEntity<PageJson> blocking(Call call, @PathVariable long id, PageRequest page) {
        return list(call, id, ListKind.BLOCKING, page);
    }

    @Operation(summary = "Those whom the user mutes")
    @GetMapping("/muting")
    ResponseEntity<PageJson> muting(Call call, @PathVariable long id, PageRequest page) {
        return list(call, id, ListKind.MUTING, page);
    }

    @Operation(summary = "Those whom the user follows who follow back")
    @GetMapping("/mutuals")
    ResponseEntity<PageJson> mutuals(Call call, @PathVariable long id, PageRequest page) {
        return Headers.labelled(reads.mutuals(call, id, page), PageJson::of);
    }

    @Operation(summary = "Those whom both follow")
    @GetMapping("/common-following/{other}")
    ResponseEntity<PageJson> commonFollowing(
            Call call, @PathVariable long id, @PathVariable long other, PageRequest page) {
        return Headers.labelled(reads.commonFollowing(call, id, other, page), PageJson::of);
    }

    @Operation(summary = "Those whom the user follows who follow the other")
    @GetMapping("/known-followers/{other}")
    ResponseEntity<PageJson> knownFollowers(
            Call call, @PathVariable long id, @PathVariable long other, PageRequest page) {
        return Headers.labelled(reads.knownFollowers(call, id, other, page), PageJson::of);
    }

    private ResponseEntity<PageJson> list(Call call, long id, ListKind kind, PageRequest page) {
        return Headers.labelled(reads.list(call, id, kind, page), PageJson::of);
    }
}
