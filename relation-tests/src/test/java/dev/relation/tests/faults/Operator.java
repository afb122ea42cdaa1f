package dev.relation.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.stack.install.Cache;
import dev.relation.stack.install.CondaPrograms;
import dev.relation.stack.plan.Endpoint;
import dev.relation.tests.SharedStack;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows docs/backup.md on the shared stack, with its files in one folder. */
final class Operator {
    final Map<String, String> variables = new HashMap<>();

    private final String page = Files.readString(Path.of("../docs/backup.md"));
    private final Path folder;

    Operator(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        Path clients = CondaPrograms.mysqlClients(Cache.ofUser(System.err::println));
        variables.put("PATH", clients + File.pathSeparator + System.getenv("PATH"));
    }

    /** Runs the commands under this heading, and gives what they print. */
    String follow(String heading, int shard) throws IOException, InterruptedException {
        Matcher commands =
                Pattern.compile("(?s)## " + heading + "\n.*?```sh\n(.*?)```").matcher(page);
        assertThat(commands.find()).as(heading).isTrue();
        return run(commands.group(1), shard);
    }

    String run(String commands, int shard) throws IOException, InterruptedException {
        Endpoint root = SharedStack.get().plan().mysqlRoot(shard);
        Files.writeString(
                folder.resolve("mysql-" + shard + ".cnf"),
                "[client]\nhost=%s\nport=%d\nuser=%s\npassword=%s\n"
                        .formatted(root.host(), root.port(), root.username(), root.password()));
        Path out = folder.resolve("out");
        Path errors = folder.resolve("errors");
        var shell = new ProcessBuilder("bash", "-euo", "pipefail", "-c", commands)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(errors.toFile());
        shell.environment().putAll(variables);
        shell.environment().put("SHARD", "mysql-" + shard);
        Process process = shell.start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES) && process.exitValue() == 0)
                    .as("%s%s", commands, Files.readString(errors))
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(out).strip();
    }
}
