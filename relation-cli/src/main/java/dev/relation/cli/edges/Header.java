package dev.relation.cli.edges;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the names in a row say about who follows whom. */
record Header(List<Role> roles) {
    enum Role {
        FROM("(from|source|src|follower|followedby|fan|subscriber|start)" + Role.NOUN + "|(user|node|id)(id)?1"),
        TO("(to|target|dst|dest|destination|followee|followed|following|follows|other|end)" + Role.NOUN
                + "|(user|node|id)(id)?2"),
        /** Either end, depending on the other name: beside {@code follower_id}, the user is the one followed. */
        USER("(user|account)(id)?"),
        UNKNOWN(".*");

        private static final String NOUN = "s?(user|account|node|vertex)?(id)?";

        @SuppressWarnings("ImmutableEnumChecker") // a Pattern is immutable
        private final Pattern names;

        Role(String names) {
            this.names = Pattern.compile(names);
        }

        static Role of(String name) {
            String plain = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
            return List.of(FROM, TO, USER).stream()
                    .filter(role -> role.names.matcher(plain).matches())
                    .findFirst()
                    .orElse(UNKNOWN);
        }
    }

    static Header of(Row row) {
        return new Header(row.cells().stream().map(Role::of).toList());
    }

    boolean speaksOfDirection() {
        return roles.contains(Role.FROM) || roles.contains(Role.TO);
    }

    /** Present only if the names leave no doubt. */
    Optional<Columns> columns() {
        List<Integer> from = columnsOf(roles.contains(Role.FROM) ? Role.FROM : Role.USER);
        List<Integer> to = columnsOf(roles.contains(Role.TO) ? Role.TO : Role.USER);
        return speaksOfDirection() && from.size() == 1 && to.size() == 1
                ? Optional.of(new Columns(from.getFirst(), to.getFirst()))
                : Optional.empty();
    }

    private List<Integer> columnsOf(Role role) {
        return IntStream.range(0, roles.size())
                .filter(column -> roles.get(column) == role)
                .boxed()
                .toList();
    }
}
