package dev.relation.cli.admin;

import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import dev.relation.stack.Stack;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Io;
import dev.relation.stack.member.Member;
import dev.relation.stack.plan.Plan;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The local stack's newest shard. Until one {@code shards add} has seen its move end, the next goes on with it, so a
 * command that is killed and repeated adds one shard in all.
 */
record LocalShard(Stack stack, Shell shell) {
    /** Gives the JDBC URL of a running server to move slots to. */
    String start(boolean isMoving) {
        if (isUnfinished()) {
            shell.progress("Going on with " + newest().name() + ", which an earlier 'shards add' started");
            newest().start();
            return url();
        }
        if (isMoving) {
            throw new Failure("slots are already moving to another shard: 'relation shards' shows how far");
        }
        shell.progress("Starting mysql-" + stack.plan().shards());
        return stack.addShard();
    }

    void finished(String url) {
        if (isUnfinished() && url.equals(url())) {
            Io.attempt("note that the move is over", () -> Folders.writePrivate(mark(), ""));
        }
    }

    private boolean isUnfinished() {
        Plan plan = stack.plan();
        return plan.shards() > plan.shape().shards() && !Files.exists(mark());
    }

    private Member newest() {
        return stack.member("mysql-" + (stack.plan().shards() - 1));
    }

    private String url() {
        return stack.plan().mysqlShards().getLast().url();
    }

    private Path mark() {
        return stack.home().resolve(newest().name()).resolve("joined");
    }
}
