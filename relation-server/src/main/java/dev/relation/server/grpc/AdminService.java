package dev.relation.server.grpc;

import static dev.relation.server.grpc.Requests.call;
import static dev.relation.server.grpc.Requests.other;
import static dev.relation.server.grpc.Requests.user;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.math.LongMath;
import com.google.protobuf.Timestamp;
import dev.relation.core.edge.RelationKind;
import dev.relation.core.edge.UserId;
import dev.relation.core.reconcile.Findings;
import dev.relation.core.service.admin.Imports;
import dev.relation.core.service.admin.Monitor;
import dev.relation.core.service.admin.Operations;
import dev.relation.core.service.admin.Status;
import dev.relation.core.write.Imported;
import dev.relation.v1.AdminGrpc;
import dev.relation.v1.AdminProto;
import dev.relation.v1.AdminProto.ImportRequest;
import dev.relation.v1.AdminProto.ImportResponse;
import dev.relation.v1.AdminProto.RebuildRequest;
import dev.relation.v1.AdminProto.RebuildResponse;
import dev.relation.v1.AdminProto.StatusRequest;
import dev.relation.v1.AdminProto.StatusResponse;
import dev.relation.v1.AdminProto.SyncRequest;
import dev.relation.v1.AdminProto.SyncResponse;
import dev.relation.v1.AdminProto.VerifyRequest;
import dev.relation.v1.AdminProto.VerifyResponse;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** {@code relation.v1.Admin}. */
@Component
final class AdminService extends AdminGrpc.AdminImplBase {
    private final Operations operations;
    private final Monitor monitor;
    private final Imports imports;
    private final UnaryCalls calls;

    AdminService(Operations operations, Monitor monitor, Imports imports, UnaryCalls calls) {
        this.operations = operations;
        this.monitor = monitor;
        this.imports = imports;
        this.calls = calls;
    }

    @Override
    public void sync(SyncRequest request, StreamObserver<SyncResponse> client) {
        calls.answer(client, () -> {
            if (request.hasCopy()) {
                operations.sync(call(), request.getCopy());
            } else {
                operations.sync(call());
            }
            return SyncResponse.getDefaultInstance();
        });
    }

    @Override
    public void getStatus(StatusRequest request, StreamObserver<StatusResponse> client) {
        calls.answer(client, () -> {
            Status status = monitor.status(call());
            var reply = StatusResponse.newBuilder().addAllLanes(Lists.transform(status.lanes(), AdminService::lane));
            for (Status.StoreStatus store : status.stores()) {
                reply.addStores(
                        StatusResponse.Store.newBuilder().setName(store.name()).setUp(store.up()));
            }
            status.totals().ifPresent(totals -> reply.setTotals(Replies.stats(totals)));
            return reply.build();
        });
    }

    @Override
    public void importRelations(ImportRequest request, StreamObserver<ImportResponse> client) {
        calls.answer(client, () -> {
            Imported result = imports.add(call(), shipment(request));
            return ImportResponse.newBuilder()
                    .setImported(result.imported())
                    .setDuplicates(result.duplicates())
                    .setSelfLoops(result.selfLoops())
                    .setSkipped(result.skipped())
                    .build();
        });
    }

    @Override
    public void verify(VerifyRequest request, StreamObserver<VerifyResponse> client) {
        calls.answer(client, () -> {
            OptionalLong user =
                    request.hasUserId() ? OptionalLong.of(user(true, request.getUserId())) : OptionalLong.empty();
            List<Findings> copies = operations.verify(call(), user, request.getRepair());
            return VerifyResponse.newBuilder()
                    .addAllCopies(Lists.transform(copies, AdminService::findings))
                    .build();
        });
    }

    @Override
    public void rebuild(RebuildRequest request, StreamObserver<RebuildResponse> client) {
        calls.answer(client, () -> {
            operations.rebuild(call(), request.getCopy());
            return RebuildResponse.getDefaultInstance();
        });
    }

    private static Imports.Shipment shipment(ImportRequest request) {
        return new Imports.Shipment(
                Lists.transform(request.getErasedUsersList(), id -> UserId.check("erased_users", id)),
                Lists.transform(request.getPrivateUsersList(), id -> UserId.check("private_users", id)),
                Streams.concat(
                                facts(RelationKind.BLOCK, request.getBlocksList()),
                                facts(RelationKind.FOLLOW, request.getFollowsList()),
                                facts(RelationKind.REQUEST, request.getRequestsList()),
                                facts(RelationKind.MUTE, request.getMutesList()))
                        .toList());
    }

    private static Stream<Imports.Fact> facts(RelationKind kind, List<ImportRequest.Relation> relations) {
        return relations.stream()
                .map(relation -> new Imports.Fact(
                        kind,
                        user(relation.hasUserId(), relation.getUserId()),
                        other(relation.hasOtherId(), relation.getOtherId()),
                        relation.hasSince() ? OptionalLong.of(millis(relation.getSince())) : OptionalLong.empty()));
    }

    private static long millis(Timestamp time) {
        return LongMath.saturatedAdd(LongMath.saturatedMultiply(time.getSeconds(), 1000), time.getNanos() / 1_000_000);
    }

    private static StatusResponse.Lane lane(Status.LaneStatus status) {
        var lane = StatusResponse.Lane.newBuilder()
                .setName(status.lane().toString())
                .setCopy(status.lane().copy().label())
                .setState(AdminProto.LaneState.valueOf(
                        "LANE_STATE_" + status.state().name()));
        status.lagMs().ifPresent(lag -> lane.setLag(Replies.duration(Duration.ofMillis(lag))));
        return lane.build();
    }

    private static VerifyResponse.Findings findings(Findings findings) {
        return VerifyResponse.Findings.newBuilder()
                .setCopy(findings.copy())
                .setChecked(findings.checked())
                .setDifferences(findings.differences())
                .setUnchecked(Strings.nullToEmpty(findings.unchecked()))
                .setRepaired(findings.repaired())
                .addAllExamples(findings.examples())
                .build();
    }
}
