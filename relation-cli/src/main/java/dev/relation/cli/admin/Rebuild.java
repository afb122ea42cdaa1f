package dev.relation.cli.admin;

import dev.relation.cli.shell.Shell;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "rebuild", description = "Rebuild one copy from the truth, while the service keeps answering.")
@SuppressWarnings("NullAway.Init") // picocli sets the parameter
public final class Rebuild implements Runnable {
    private final Shell shell;

    @Parameters(
            paramLabel = "COPY",
            description = "follower, redis, neo4j or search; or kafka, which publishes a reset and a snapshot.")
    String copy;

    public Rebuild(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        String name = copy.toLowerCase(Locale.ROOT);
        if (!name.matches("[a-z0-9-]+") || name.startsWith("mysql")) {
            throw new IllegalArgumentException(copy + " is no copy: 'relation status' shows each at the end of a lane");
        }
        AdminClient service = AdminClient.of(shell);
        service.beginRebuild(name);
        shell.progress("Rebuilding " + name + "; Ctrl-C ends the wait but not the rebuild");
        service.sync(name, () -> shell.progress("Still waiting; 'relation status' shows the lanes"));
        shell.result(Map.of("rebuilt", name), "Rebuilt " + name);
    }
}
