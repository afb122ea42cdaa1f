package dev.relation.stack.program;

import dev.relation.stack.plan.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A read-only MySQL server that follows a shard by GTID, and acknowledges each transaction before that commits. */
public record MySqlReplica(MySql primary) implements Program {
    @Override
    public List<Integer> ports() {
        return List.of(primary.plan().replicaRoot().port());
    }

    @Override
    public List<String> prepare(Path folder, Path log) throws IOException, InterruptedException {
        List<String> command = primary.command(folder, log, ports().getFirst());
        // Of two values for one option, the later counts.
        command.addAll(List.of(
                "--server-id=" + (Shape.MAX_SHARDS + 1),
                "--plugin-load-add=semisync_replica.so",
                "--rpl-semi-sync-replica-enabled=ON",
                "--relay-log=relay",
                "--skip-replica-start",
                "--super-read-only=ON"));
        return command;
    }

    @Override
    public boolean probe() throws IOException {
        return MySql.greets(ports().getFirst());
    }

    @Override
    public void started(Path folder) {
        new Replication(primary.plan()).attach();
    }
}
