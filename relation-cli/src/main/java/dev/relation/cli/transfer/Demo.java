package dev.relation.cli.transfer;

import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.stage.Fact;
import dev.relation.cli.admin.AdminClient;
import dev.relation.cli.shell.Shell;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import picocli.CommandLine.Command;

@Command(name = "demo", description = "Load a small generated network, with ids from " + Demo.FIRST_ID + ".")
public final class Demo implements Runnable {
    static final long FIRST_ID = 1_000_001;

    private static final int USERS = 500;
    private static final int PICKS = 10;

    private final Shell shell;

    public Demo(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        shell.result(
                Map.of("firstId", Long.toString(FIRST_ID), "users", USERS), load(shell, AdminClient.of(shell), false));
    }

    /** Imports the network, waits until it is served, and gives a line to try. */
    public static String load(Shell shell, AdminClient service, boolean justStartedGraph) {
        shell.progress("Loading the demo network");
        Set<Fact> network = network();
        var writePath = new WritePath(service, Progress.onStandardError(shell.err()));
        network.forEach(writePath::add);
        writePath.finish();
        writePath.awaitGraph(justStartedGraph);
        return "The demo has %d users and %,d follows. Try:%n%n  curl -H 'Authorization: Bearer %s' '%s/v1/users/%d/followers?limit=5'"
                .formatted(USERS, network.size(), service.token(), service.url(), FIRST_ID);
    }

    /** The same network each time: low ids are celebrities, neighbours are friends, and friends often follow back. */
    private static Set<Fact> network() {
        var random = new Random(1);
        var edges = new LinkedHashSet<Fact>();
        for (int user = 0; user < USERS; user++) {
            for (int pick = 0; pick < PICKS / 2; pick++) {
                int celebrity = (int) (USERS * Math.pow(random.nextDouble(), 4));
                edges.add(Fact.follow(FIRST_ID + user, FIRST_ID + celebrity));
                var friend = Fact.follow(FIRST_ID + user, FIRST_ID + (user + random.nextInt(1, 15)) % USERS);
                edges.add(friend);
                if (random.nextBoolean()) {
                    edges.add(friend.reversed());
                }
            }
        }
        edges.removeIf(Fact::isSelfLoop);
        return edges;
    }
}
