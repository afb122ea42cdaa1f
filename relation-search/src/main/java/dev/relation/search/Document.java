package dev.relation.search;

import static java.util.stream.Collectors.toMap;

import dev.relation.core.store.search.Person;
import java.util.Map;
import java.util.Set;

/**
 * A person as the index holds them.
 *
 * @param follows what is searched
 * @param since the times of those follows, which are only stored
 */
record Document(long id, String name, String folded, Set<String> follows, Map<String, Long> since) {
    static Document of(Person person) {
        Map<String, Long> since = person.follows().entrySet().stream()
                .collect(toMap(follow -> follow.getKey().toString(), Map.Entry::getValue));
        return new Document(person.user(), person.name(), Folding.fold(person.name()), since.keySet(), since);
    }
}
