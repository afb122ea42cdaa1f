package dev.relation.neo4j;

import com.google.common.collect.Sets;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.ListKind;
import java.util.EnumSet;
import java.util.Set;

/** The relationship index that keeps every user's list of one kind in order. */
record ListIndex(ListKind kind) {
    /** A following list is short enough to sort when it is read, which spares every follow an index. */
    static final Set<ListKind> KINDS = Sets.immutableEnumSet(EnumSet.complementOf(EnumSet.of(ListKind.FOLLOWING)));

    /**
     * Fills in the index's names: {@code {type}}, the properties {@code {owner}}, {@code {time}} and {@code {member}},
     * and {@code {match}}, which binds {@code r} to the entries of the list of {@code $user}.
     */
    String fill(String cypher) {
        Tie tie = Tie.listedIn(kind);
        boolean out = kind.side() == Side.OUT;
        return cypher.replace(
                        "{match}",
                        "MATCH ()-[r:{type}]->() USING INDEX SEEK r:{type}({owner}, {time}, {member})"
                                + " WHERE r.{owner} = $user")
                .replace("{type}", tie.type())
                .replace("{owner}", out ? "from_id" : "to_id")
                .replace("{time}", tie.timeProperty())
                .replace("{member}", out ? "to_id" : "from_id");
    }
}
