package dev.relation.bulk.read.table;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The names of a table's columns, and what they say about who follows whom. Case and punctuation do not matter. */
public final class Header {
    public static final Header NONE = new Header(List.of());

    private static final CharMatcher SPELLING = CharMatcher.forPredicate(Character::isLetterOrDigit);

    private final List<String> names;
    private final List<Role> roles;

    public Header(List<String> names) {
        this.names = List.copyOf(names);
        roles = names.stream().map(name -> Role.of(plain(name))).toList();
    }

    public List<String> names() {
        return names;
    }

    public boolean speaksOfDirection() {
        return roles.contains(Role.FROM) || roles.contains(Role.TO);
    }

    /** Whether it has a name for each end. */
    public boolean givesDirection() {
        return speaksOfDirection() && !end(Role.FROM).isEmpty() && !end(Role.TO).isEmpty();
    }

    /** Whether most of the names mean something, as the words of a sentence would not. */
    public boolean isMostlyKnown() {
        return 2 * columnsOf(Role.UNKNOWN).size() < roles.size();
    }

    public boolean speaksOfUsers() {
        return speaksOfDirection() || roles.contains(Role.USER);
    }

    /** Whether any of these names is here. */
    public boolean hasAny(List<String> wanted) {
        return wanted.stream().anyMatch(name -> !named(name).isEmpty());
    }

    /** The columns that may hold this end of a pair. */
    List<Integer> end(Role end) {
        return columnsOf(roles.contains(end) ? end : Role.USER);
    }

    List<Integer> columnsOf(Role role) {
        return IntStream.range(0, roles.size())
                .filter(column -> roles.get(column) == role)
                .boxed()
                .toList();
    }

    List<Integer> named(String name) {
        return IntStream.range(0, names.size())
                .filter(column -> plain(names.get(column)).equals(plain(name)))
                .boxed()
                .toList();
    }

    Role role(int column) {
        return column < roles.size() ? roles.get(column) : Role.UNKNOWN;
    }

    boolean hasName(int column) {
        return column < names.size() && !names.get(column).isEmpty();
    }

    /** The column as a message calls it. */
    String label(int column) {
        return "column " + (column + 1) + (hasName(column) ? " (" + Row.excerpt(names.get(column)) + ")" : "");
    }

    @Override
    public String toString() {
        return new Row(0, names).excerpt();
    }

    private static String plain(String name) {
        return SPELLING.retainFrom(name.toLowerCase(Locale.ROOT));
    }
}
