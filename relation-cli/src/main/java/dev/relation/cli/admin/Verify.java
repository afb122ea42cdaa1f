package dev.relation.cli.admin;

import dev.relation.bulk.read.table.UserIds;
import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import java.util.ArrayList;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "verify", description = "Compare every copy with the truth, and fail if a difference is left.")
public final class Verify implements Callable<Integer> {
    private final Shell shell;

    @Option(names = "--repair", description = "Mend the differences.")
    boolean repair;

    @Option(names = "--user", paramLabel = "ID", description = "Check this user only.")
    @Nullable
    String user;

    public Verify(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        OptionalLong only = user == null ? OptionalLong.empty() : OptionalLong.of(UserIds.parse(user));
        JsonNode report = AdminClient.of(shell).verify(repair, only);
        if (report.path("copies").isEmpty()) {
            throw new Failure("the service compared no copies");
        }
        var lines = new ArrayList<String>();
        boolean equal = true;
        for (JsonNode copy : report.path("copies")) {
            if (copy.has("unchecked")) {
                equal = false;
                lines.add("%-9s not compared: %s"
                        .formatted(
                                copy.path("copy").asString(),
                                copy.path("unchecked").asString()));
                continue;
            }
            long differences = copy.path("differences").asLong();
            long repaired = copy.path("repaired").asLong();
            equal &= repaired >= differences;
            lines.add("%-9s %,d checked, %,d different, %,d repaired"
                    .formatted(
                            copy.path("copy").asString(), copy.path("checked").asLong(), differences, repaired));
            copy.path("examples").forEach(example -> lines.add("  " + example.asString()));
        }
        shell.result(report, String.join("\n", lines));
        return equal ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
