package dev.relation.stack.member;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * One server of a stack. Each action returns once it has taken effect, and otherwise throws a {@link
 * dev.relation.stack.host.StackException}.
 */
public interface Member {
    Duration START_LIMIT = Duration.ofMinutes(3);

    enum State {
        STOPPED,
        RUNNING,
        FROZEN
    }

    /** Such as {@code mysql-0}, {@code redis}, {@code neo4j} or {@code server}. */
    String name();

    State state();

    List<Integer> ports();

    /** The file that the server's output goes to, across restarts. */
    Path log();

    /** The processor time that it has used since it last started, or zero if it is stopped. */
    Duration cpuTime();

    /** Makes it ready for requests, from any state. */
    void start();

    /** SIGTERM. */
    void stop();

    /** SIGKILL. */
    void kill();

    /** SIGSTOP: its connections stay open and go unanswered. */
    void freeze();

    /** SIGCONT. */
    void thaw();

    /** Restarts it empty. Copies only. */
    void wipe();

    /** Saves what it now holds in place of any earlier backup, and leaves it running. Copies only. */
    void backup();

    /** Restarts it with what it held at the last backup. Copies only. */
    void restore();

    /** Kills it and deletes all that it has. */
    void delete();
}
