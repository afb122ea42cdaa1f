package dev.relation.core.lane;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.consistency.Token;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The sending end of lanes: one shard. Each call gives up within a few seconds if the server is silent. */
public interface Origin {
    /** How long a lease lasts unless it is renewed. */
    Duration LEASE = Duration.ofSeconds(3);

    /** The tables whose changes the lanes read. */
    List<String> CAPTURED_TABLES =
            List.of("following", "follower", "heartbeat", "mirror_position", "arrival", "person");

    /** How to reach the server. */
    record Login(String url, String host, int port, String database, String username, String password) {
        public String address() {
            return host + ":" + port + "/" + database;
        }

        @Override
        public String toString() {
            return username + "@" + address();
        }
    }

    /**
     * What the server keeps of its binlog.
     *
     * @param retention how long a file stays after its last write, if the server deletes files by itself
     * @param purged the transactions that are gone
     */
    record Binlog(Optional<Duration> retention, GtidSet purged) {
        /**
         * The least time until a lane at this mark cannot resume, unless files are purged by hand. All that the lane lacks was
         * written after its heartbeat, and so lies in files that expire no sooner than the retention after that.
         */
        public double headroomSeconds(Mark mark, long now) {
            if (!mark.gtids().containsAll(purged)) {
                return 0;
            }
            return retention
                    .map(kept -> Math.max(0, mark.heartbeat() + kept.toMillis() - now) / 1000.0)
                    .orElse(Double.POSITIVE_INFINITY);
        }
    }

    int shard();

    Login login();

    boolean isUp();

    /** Commits a heartbeat, whose token stands for every write acknowledged before the call, and compares slot maps. */
    @CanIgnoreReturnValue
    Token beat();

    /** A position, with a new epoch, for a copy that is about to be made equal to the present tables. */
    Position.Streaming checkpoint();

    /**
     * Whether the server has all of {@code applied} and its binlog still holds all the rest, and nothing has happened since
     * that the binlog does not tell this kind of copy.
     */
    boolean canResume(Copy copy, Mark applied);

    Binlog binlog();

    /** For each shard that has handed slots to this one, its last write to them, with the time. */
    List<Mark> inheritance();

    /** Waits until readers see these transactions: each reaches the binlog before it commits. */
    void awaitVisible(GtidSet transactions);

    /** The statements that define the captured tables under this name, if the server knows it. */
    Optional<List<String>> schema(String name);

    /** Stores the statements, and returns a name that depends on them alone. */
    String saveSchema(List<String> statements);

    /** Offers this instance to run the shard's lanes and jobs, and says whether they fall to it. The shards are dealt out among all who offer. */
    boolean renewLease();

    /** Whether the last renewal succeeded and has not run out. Asks no server. */
    boolean holdsLease();

    void releaseLease();

    /** Whether another instance has written a heartbeat in the last few seconds. */
    boolean hasOtherInstances();
}
