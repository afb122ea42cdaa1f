package dev.relation.cli.transfer;

import com.google.common.collect.Lists;
import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Kind;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The body of {@code POST /v1/admin/import}. */
final class ImportBody {
    private ImportBody() {}

    /** The facts are all of one kind. */
    static Map<String, List<Object>> of(List<Fact> facts) {
        Kind kind = facts.getFirst().kind();
        return Map.of(kind.label() + (kind.isPair() ? "s" : "Users"), Lists.transform(facts, ImportBody::item));
    }

    private static Object item(Fact fact) {
        String user = Long.toString(fact.user());
        if (!fact.kind().isPair()) {
            return user;
        }
        String other = Long.toString(fact.other());
        return fact.hasTime()
                ? Map.of(
                        "userId",
                        user,
                        "otherId",
                        other,
                        "since",
                        Instant.ofEpochMilli(fact.since()).toString())
                : Map.of("userId", user, "otherId", other);
    }
}
