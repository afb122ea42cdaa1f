package dev.relation.bench.baseline;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.authority.SimpleGrantedAuthority;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
final class Endpoints {
    private static final int PAGE = 20;
    private static final int MAX_IDS = 500;
    private static final SimpleGrantedAuthority SERVICE = new SimpleGrantedAuthority("SCOPE_service");

    private final Follows follows;

    Endpoints(Follows follows) {
        this.follows = follows;
    }

    @GetMapping(Baseline.READINESS)
    void ready() {}

    @GetMapping("/v1/users/{id}/following")
    Json.Page following(
            Authentication caller, @PathVariable long id, @RequestParam(required = false) @Nullable String cursor) {
        return page(caller, Table.FOLLOWING, id, cursor);
    }

    @GetMapping("/v1/users/{id}/followers")
    Json.Page followers(
            Authentication caller, @PathVariable long id, @RequestParam(required = false) @Nullable String cursor) {
        return page(caller, Table.FOLLOWERS, id, cursor);
    }

    @GetMapping("/v1/users/{id}/counts")
    Json.UserCounts counts(@PathVariable long id) {
        Counts counts = follows.counts(id);
        return new Json.UserCounts("" + id, counts.following(), counts.followers());
    }

    @GetMapping("/v1/users/{id}/relationships")
    Json.Relationships relationships(Authentication caller, @PathVariable long id, @RequestParam List<Long> ids) {
        require(actsFor(caller, id), HttpStatus.FORBIDDEN);
        require(!ids.isEmpty() && ids.size() <= MAX_IDS, HttpStatus.BAD_REQUEST);
        Follows.Relationships found = follows.relationships(id, ids);
        return new Json.Relationships(ids.stream()
                .map(other -> Json.Relationship.of(
                        other,
                        found.following().contains(other),
                        found.followers().contains(other)))
                .toList());
    }

    @GetMapping("/v1/users/{id}/known-followers/{other}")
    Json.Page knownFollowers(Authentication caller, @PathVariable long id, @PathVariable long other) {
        require(seesLists(caller, id) && seesLists(caller, other), HttpStatus.FORBIDDEN);
        List<Entry> known = follows.knownFollowers(id, other);
        return Json.Page.of(known, PAGE, known.size());
    }

    @PutMapping("/v1/users/{id}/following/{other}")
    Json.Written follow(Authentication caller, @PathVariable long id, @PathVariable long other) {
        require(actsFor(caller, id), HttpStatus.FORBIDDEN);
        require(id != other, HttpStatus.BAD_REQUEST);
        Follows.Followed followed = follows.follow(id, other);
        return new Json.Written(followed.changed(), Json.Relationship.of(other, true, followed.followedBy()));
    }

    private Json.Page page(Authentication caller, Table table, long user, @Nullable String cursor) {
        require(seesLists(caller, user), HttpStatus.FORBIDDEN);
        List<Entry> entries = cursor == null
                ? follows.newest(table, user, PAGE + 1)
                : follows.after(table, user, Json.Page.parseCursor(cursor), PAGE + 1);
        return Json.Page.of(entries, PAGE, null);
    }

    /** Asks MySQL, since a block or a change of privacy must hold from the next read. */
    private boolean seesLists(Authentication caller, long owner) {
        return actsFor(caller, owner) || follows.showsLists(owner, Long.parseLong(caller.getName()));
    }

    private static boolean actsFor(Authentication caller, long user) {
        return caller.getAuthorities().contains(SERVICE) || caller.getName().equals(Long.toString(user));
    }

    private static void require(boolean condition, HttpStatus otherwise) {
        if (!condition) {
            throw new ResponseStatusException(otherwise);
        }
    }
}
