package dev.relation.drill.check;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.relation.drill.history.Action;
import dev.relation.drill.history.Answer;
import dev.relation.drill.history.Audit;
import dev.relation.drill.history.History;
import dev.relation.drill.history.Searched;
import dev.relation.drill.history.Searched.Hit;
import dev.relation.drill.history.Searched.Search;
import dev.relation.drill.history.Write;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Checks that a search for one word gives just those of a list in the last audit whose name has a word that begins so. */
record SearchCheck(History history, Accounts accounts, Consumer<Violation> found) {
    void check(Searched searched) {
        Audit audit = history.audits().getLast();
        checkNames(searched.names(), View.exact(audit.truth().getFirst().span()));
        audit.lists()
                .forEach((walk, entries) -> searched.searches().stream()
                        .filter(search -> search.user() == walk.user() && search.kind() == walk.kind())
                        .forEach(search -> checkHits(search, entries, searched.names())));
    }

    private void checkNames(Map<Long, String> names, View view) {
        for (Write write : history.writes()) {
            long user = write.command().user();
            if (write.command().action() == Action.RENAME
                    && view.mustShow(write)
                    && !names.containsKey(user)
                    && !accounts.mayBeErased(user, view)) {
                found.accept(new Violation(Promise.P1, "the user has no name after " + write));
            }
        }
        names.forEach((user, name) -> {
            if (accounts.isErased(user, view)) {
                found.accept(new Violation(Promise.P6, "the erased user " + user + " has the name " + name));
            }
        });
    }

    private void checkHits(Search search, List<Answer.Entry> list, Map<Long, String> names) {
        Multiset<Hit> hits = ImmutableMultiset.copyOf(search.hits());
        Multiset<Hit> expected = list.stream()
                .map(entry -> new Hit(entry.user(), names.getOrDefault(entry.user(), ""), entry.since()))
                .filter(hit -> matches(hit.name(), search.text()))
                .collect(ImmutableMultiset.toImmutableMultiset());
        if (!search.status().isOk()) {
            found.accept(new Violation(Promise.P2, search + " failed after a sync: " + search.status()));
        } else if (!hits.equals(expected)) {
            found.accept(new Violation(
                    Promise.P2,
                    "%s adds %s and lacks %s".formatted(search, without(hits, expected), without(expected, hits))));
        }
    }

    private static List<Hit> without(Multiset<Hit> all, Multiset<Hit> some) {
        return Multisets.difference(all, some).stream().limit(5).toList();
    }

    private static boolean matches(String name, String text) {
        return Splitter.on(' ').splitToStream(plain(name)).anyMatch(word -> word.startsWith(plain(text)));
    }

    private static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT);
    }
}
