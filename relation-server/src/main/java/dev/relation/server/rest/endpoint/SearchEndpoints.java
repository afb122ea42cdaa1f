package dev.relation.server.rest.endpoint;

import dev.relation.core.edge.Side;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.service.Call;
import dev.relation.core.service.Names;
import dev.relation.server.rest.json.HitsJson;
import dev.relation.server.rest.json.NameJson;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@Tag(name = "Search")
@RestController
@RequestMapping("/v1")
class SearchEndpoints {
    private final Names names;

    SearchEndpoints(Names names) {
        this.names = names;
    }

    @Operation(summary = "The name by which searches find the user")
    @GetMapping("/users/{id}/name")
    NameJson name(Call call, @PathVariable long id) {
        return new NameJson(names.nameOf(call, id));
    }

    @Operation(summary = "Name the user")
    @PutMapping(path = "/users/{id}/name", consumes = MediaType.APPLICATION_JSON_VALUE)
    NameJson.Saved saveName(Call call, @PathVariable long id, @RequestBody NameJson name) {
        return new NameJson.Saved(name.text(), names.save(call, id, name.text()).encode());
    }

    @Operation(summary = "Name up to 1,000 users")
    @PutMapping(path = "/names", consumes = MediaType.APPLICATION_JSON_VALUE)
    NameJson.ManySaved saveNames(Call call, @RequestBody NameJson.Many many) {
        return NameJson.ManySaved.of(names.saveAll(call, many.byUser()));
    }

    @Operation(summary = "Find the user's followers by name")
    @GetMapping("/users/{id}/search/followers")
    ResponseEntity<HitsJson> searchFollowers(
            Call call, @PathVariable long id, @RequestParam String q, PageRequest page) {
        return Headers.labelled(names.search(call, id, Side.IN, q, page), HitsJson::of);
    }

    @Operation(summary = "Find those whom the user follows by name")
    @GetMapping("/users/{id}/search/following")
    ResponseEntity<HitsJson> searchFollowing(
            Call call, @PathVariable long id, @RequestParam String q, PageRequest page) {
        return Headers.labelled(names.search(call, id, Side.OUT, q, page), HitsJson::of);
    }
}
