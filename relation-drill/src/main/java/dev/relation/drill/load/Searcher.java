package dev.relation.drill.load;

import com.google.common.collect.Iterables;
import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Searched;
import dev.relation.drill.history.Searched.Hit;
import dev.relation.drill.history.Searched.Search;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Reads every name, and searches both lists of all but the crowd. The caller sees to it that the stores are at rest. */
record Searcher(Http http, Users users) {
    private static final int LIMIT = 50;

    Searched searchEveryone() throws InterruptedException {
        Map<Long, String> names = new HashMap<>();
        for (long user : Iterables.concat(users.leads(), Users.CROWD)) {
            Http.Reply reply = http.send("GET", "/users/" + user + "/name", null, Map.of());
            Admin.require("read a name", reply.status());
            names.put(user, reply.body().required("name").asString());
        }
        names.values().removeIf(String::isEmpty);
        List<Search> searches = new ArrayList<>();
        for (long user : users.leads()) {
            for (String text : Namer.TEXTS) {
                searches.add(search(user, ListKind.FOLLOWERS, text));
                searches.add(search(user, ListKind.FOLLOWING, text));
            }
        }
        return new Searched(names, searches);
    }

    private Search search(long user, ListKind kind, String text) throws InterruptedException {
        String path = "/search/%s?q=%s&limit=%d"
                .formatted(
                        kind.name().toLowerCase(Locale.ROOT), URLEncoder.encode(text, StandardCharsets.UTF_8), LIMIT);
        List<Http.Reply> pages = http.walk("/users/" + user + path, _ -> Map.of());
        List<Hit> hits = pages.stream()
                .filter(page -> page.status().isOk())
                .flatMap(page -> Json.items(page.body(), Searcher::hit).stream())
                .toList();
        return new Search(user, kind, text, pages.getLast().status(), hits);
    }

    private static Hit hit(JsonNode item) {
        return new Hit(Json.userOf(item), item.required("name").asString(), Json.millis(item, "since"));
    }
}
