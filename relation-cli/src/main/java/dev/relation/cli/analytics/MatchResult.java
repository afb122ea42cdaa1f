package dev.relation.cli.analytics;

import dev.relation.cli.shell.Shell;
import dev.relation.match.Job;
import dev.relation.match.Leaders;
import dev.relation.match.Outcome;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a search found. Counts are JSON numbers of any length. */
record MatchResult(Job job, Outcome outcome, long rows, double seconds) {
    void print(Shell shell, boolean withHitRate) {
        var json = new LinkedHashMap<String, Object>();
        List<String> lines = switch (job) {
            case Job.Counting counting -> describe(counting, json);
            case Job.PerUser perUser -> describe(perUser, json);
            case Job.Listing _ -> {
                json.put("rows", rows);
                yield List.of();
            }
        };
        json.put("seconds", seconds);
        String note = lines.isEmpty()
                ? "Rows: %,d, in %.3f s".formatted(rows, seconds)
                : "Searched in %.3f s".formatted(seconds);
        if (withHitRate) {
            json.put("hitRate", outcome.hitRate());
            note += "; the cache held %.1f%% of the lists asked for".formatted(100 * outcome.hitRate());
        }
        if (shell.wantsJson() || !lines.isEmpty()) {
            shell.result(json, String.join("\n", lines));
        }
        shell.progress(note);
    }

    private List<String> describe(Job.Counting counting, Map<String, Object> json) {
        List<BigInteger> counts = counting.counts(outcome);
        json.put("count", counts.stream().reduce(BigInteger.ZERO, BigInteger::add));
        if (counts.size() == 1) {
            return List.of(counts.getFirst().toString());
        }
        var motifs = new ArrayList<Map<String, Object>>();
        var lines = new ArrayList<String>();
        for (int i = 0; i < counts.size(); i++) {
            String edges = counting.plan().answers().get(i).edges();
            motifs.add(new TreeMap<>(Map.of("edges", edges, "count", counts.get(i))));
            lines.add("%,22d  %s".formatted(counts.get(i), edges));
        }
        json.put("motifs", motifs);
        return List.copyOf(lines);
    }

    private List<String> describe(Job.PerUser perUser, Map<String, Object> json) {
        long users = perUser.users(outcome);
        var top = new ArrayList<Map<String, Object>>();
        var lines = new ArrayList<>(List.of("%,d users are in a match.".formatted(users)));
        lines.add("%19s  %22s".formatted("User id", "Matches"));
        for (Leaders.Leader leader : outcome.leaders().best()) {
            top.add(new TreeMap<>(Map.of("userId", Long.toString(leader.id()), "value", leader.count())));
            lines.add("%19d  %,22d".formatted(leader.id(), leader.count()));
        }
        json.put("users", users);
        json.put("top", top);
        return List.copyOf(lines);
    }
}
