package dev.relation.stack;

import dev.relation.stack.host.Folders;
import dev.relation.stack.member.Member;
import dev.relation.stack.program.MySql;
import dev.relation.stack.program.Program;
import dev.relation.stack.program.Replication;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Puts a replica in its primary's place. Killed at any step, it leaves either the old primary or the new one. */
record Failover(Path home, Member primary, Member replica, Replication replication) {
    static final String PRIMARY = "mysql-0";
    static final String REPLICA = PRIMARY + "-replica";

    void run(Consumer<String> progress) throws IOException, InterruptedException {
        primary.kill();
        replica.start();
        replication.drain();
        replica.stop();

        // The copy keeps the replica's identity and serves at the primary's address. What stays behind gets a new one.
        Path data = home.resolve(REPLICA).resolve(Program.DATA);
        Path draft = home.resolve(PRIMARY).resolve("draft");
        Folders.copyToDisk(data, draft);
        Files.delete(data.resolve("auto.cnf"));
        Folders.delete(draft.resolveSibling(MySql.PROMOTED));
        Files.move(draft, draft.resolveSibling(MySql.PROMOTED));

        Startup.run(List.of(List.of(primary, replica)), progress);
        replication.awaitAttached();
    }
}
