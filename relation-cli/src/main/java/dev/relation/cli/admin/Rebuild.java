package dev.relation.cli.admin;

import dev.relation.cli.shell.Shell;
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
    String name;

    public Rebuild(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        AdminClient service = AdminClient.of(shell);
        String copy = service.beginRebuild(name);
        shell.progress("Rebuilding " + copy + "; Ctrl-C ends the wait but not the rebuild");
        service.sync(copy, () -> shell.progress("Still waiting; 'relation status' shows the lanes"));
        shell.result(Map.of("rebuilt", copy), "Rebuilt " + copy);
    }
}
