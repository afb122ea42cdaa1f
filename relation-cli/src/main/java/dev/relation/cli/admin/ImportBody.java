package dev.relation.cli.admin;

import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Kind;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** The body of {@code POST /v1/admin/import}. */
final class ImportBody {
    private ImportBody() {}

    static String of(Kind kind, List<Fact> facts) {
        String list = kind.label() + (kind.isPair() ? "s" : "Users");
        return JsonMapper.shared()
                .writeValueAsString(
                        Map.of(list, facts.stream().map(ImportBody::item).toList()));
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
