package dev.relation.client;

import dev.relation.v1.AdminGrpc;
import dev.relation.v1.AdminProto.ImportRequest;
import dev.relation.v1.AdminProto.ImportResponse;
import dev.relation.v1.AdminProto.RebuildRequest;
import dev.relation.v1.AdminProto.StatusRequest;
import dev.relation.v1.AdminProto.StatusResponse;
import dev.relation.v1.AdminProto.SyncRequest;
import dev.relation.v1.AdminProto.VerifyRequest;
import dev.relation.v1.AdminProto.VerifyResponse;
import java.time.Duration;
import java.util.Collection;

/** Operations, which need the admin scope. Each waits for the client's deadline or a minute, whichever is longer. */
public final class AdminClient {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** {@code user} follows {@code other}. */
    public record Follow(long user, long other) {}

    private final Line line;

    AdminClient(Line line) {
        this.line = line.deadline().compareTo(PATIENCE) < 0 ? line.withDeadline(PATIENCE) : line;
    }

    /** Returns once every copy holds all that was acknowledged before, and the jobs that it began are done. */
    public void sync() {
        line.call(AdminGrpc.getSyncMethod(), SyncRequest.getDefaultInstance());
    }

    /** Likewise for one copy, such as "redis", and the follower table, so that no other need be up. */
    public void sync(String copy) {
        line.call(
                AdminGrpc.getSyncMethod(),
                SyncRequest.newBuilder().setCopy(copy).build());
    }

    public StatusResponse status() {
        return line.call(AdminGrpc.getGetStatusMethod(), StatusRequest.getDefaultInstance());
    }

    /** Adds up to 10,000 follows, past privacy and the follow limit. They have no token: {@link #sync()} to see them. */
    public ImportResponse importFollows(Collection<Follow> follows) {
        var request = ImportRequest.newBuilder();
        for (Follow follow : follows) {
            request.addFollows(
                    ImportRequest.Relation.newBuilder().setUserId(follow.user()).setOtherId(follow.other()));
        }
        return line.call(AdminGrpc.getImportRelationsMethod(), request.build());
    }

    /** Compares every copy with the truth. A large graph needs {@link RelationClient#withDeadline a longer deadline}. */
    public VerifyResponse verify(boolean repair) {
        return line.call(
                AdminGrpc.getVerifyMethod(),
                VerifyRequest.newBuilder().setRepair(repair).build());
    }

    /** Compares what every copy holds of one user with the truth. */
    public VerifyResponse verify(long user, boolean repair) {
        return line.call(
                AdminGrpc.getVerifyMethod(),
                VerifyRequest.newBuilder().setUserId(user).setRepair(repair).build());
    }

    /** Begins to rebuild a copy, such as "redis". {@link #status()} tells when it is done. */
    public void rebuild(String copy) {
        line.call(
                AdminGrpc.getRebuildMethod(),
                RebuildRequest.newBuilder().setCopy(copy).build());
    }
}
