package dev.relation.cli.local;

import dev.relation.cli.shell.Shell;
import dev.relation.stack.member.Member;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "local", description = "Break or mend one member of the local stack.")
@SuppressWarnings("NullAway.Init") // picocli sets the parameters
public final class Local implements Runnable {
    enum Action {
        KILL,
        STOP,
        FREEZE,
        THAW,
        START,
        WIPE,
        BACKUP,
        RESTORE,
        PROMOTE
    }

    private final Shell shell;

    @Parameters(
            index = "0",
            paramLabel = "ACTION",
            description = "kill, stop, freeze, thaw or start; for redis, neo4j, kafka and search also wipe, "
                    + "backup and restore; for a shard with a replica also promote.")
    Action action;

    @Parameters(
            index = "1",
            paramLabel = "NAME",
            description = "A member, such as mysql-0, mysql-0-replica, redis, redis-1, sentinel, neo4j, kafka, search, "
                    + "server or server-1.")
    String name;

    public Local(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        Member member = shell.stack().member(name);
        switch (action) {
            case KILL -> member.kill();
            case STOP -> member.stop();
            case FREEZE -> member.freeze();
            case THAW -> member.thaw();
            case START -> member.start();
            case WIPE -> member.wipe();
            case BACKUP -> member.backup();
            case RESTORE -> member.restore();
            case PROMOTE -> shell.stack().promote(name);
        }
        String state = member.state().name().toLowerCase(Locale.ROOT);
        shell.result(Map.of("name", name, "state", state), name + " is " + state);
    }
}
