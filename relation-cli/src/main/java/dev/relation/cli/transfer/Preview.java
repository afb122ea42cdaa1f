package dev.relation.cli.transfer;

import dev.relation.bulk.stage.Counts;
import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Kind;
import dev.relation.bulk.stage.Staging;
import dev.relation.cli.shell.Shell;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What an import would send. Only the service can tell which of it is there already, or would be skipped. */
record Preview(
        boolean dryRun,
        long imported,
        long duplicates,
        long selfLoops,
        long skipped,
        long rejected,
        long users,
        Map<String, Long> kinds,
        List<String> examples) {
    private static final int EXAMPLES = 3;

    static Preview of(Staging staging) {
        Counts counts = staging.counts();
        var kinds = new LinkedHashMap<String, Long>();
        var examples = new ArrayList<String>();
        for (Kind kind : Kind.values()) {
            if (counts.kept(kind) > 0) {
                kinds.put(kind.label(), counts.kept(kind));
                staging.first(kind, EXAMPLES).forEach(fact -> examples.add(sentence(fact)));
            }
        }
        return new Preview(
                true,
                counts.kept(),
                counts.duplicates(),
                counts.selfLoops(),
                0,
                counts.rejected(),
                staging.countUsers(),
                kinds,
                examples);
    }

    void print(Shell shell) {
        String byKind = kinds.entrySet().stream()
                .map(kind -> "%s: %,d; ".formatted(kind.getKey(), kind.getValue()))
                .collect(Collectors.joining());
        shell.result(
                this,
                "Would import %,d (%susers with a follow: %,d; duplicates: %,d; self-loops: %,d; rejected rows: %,d).%n%s"
                        .formatted(
                                imported,
                                byKind,
                                users,
                                duplicates,
                                selfLoops,
                                rejected,
                                String.join("\n", examples).indent(2)));
    }

    private static String sentence(Fact fact) {
        if (!fact.kind().isPair()) {
            return fact.user() + " is " + fact.kind().label();
        }
        String since = fact.hasTime() ? " since " + Instant.ofEpochMilli(fact.since()) : "";
        return fact.user() + " " + fact.kind().label() + "s " + fact.other() + since;
    }
}
