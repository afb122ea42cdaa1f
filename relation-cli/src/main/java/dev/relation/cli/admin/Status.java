package dev.relation.cli.admin;

import dev.relation.cli.shell.Shell;
import java.util.ArrayList;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(name = "status", description = "Show the stores, the lanes with their lag, and the totals.")
public final class Status implements Runnable {
    private final Shell shell;

    public Status(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        JsonNode status = AdminClient.of(shell).status();
        var lines = new ArrayList<String>();
        lines.add("Stores");
        for (JsonNode store : status.path("stores")) {
            lines.add("  %-10s %s"
                    .formatted(store.path("name").asString(), store.path("up").asBoolean() ? "up" : "DOWN"));
        }
        lines.add("Lanes");
        status.path("lanes").forEach(lane -> lines.add(describe(lane)));
        lines.add("Users    " + number(status, "users"));
        lines.add("Follows  " + number(status, "follows"));
        shell.result(status, String.join("\n", lines));
    }

    private static String describe(JsonNode lane) {
        String target = lane.hasNonNull("target") ? " on " + lane.path("target").asString() : "";
        String route =
                lane.path("source").asString() + " -> " + lane.path("copy").asString() + target;
        String lag = lane.hasNonNull("lagMs") ? ", lag " + number(lane, "lagMs") + " ms" : "";
        return "  %-32s %s%s".formatted(route, lane.path("state").asString(), lag);
    }

    private static String number(JsonNode parent, String field) {
        return parent.hasNonNull(field) ? "%,d".formatted(parent.path(field).asLong()) : "unknown";
    }
}
