package dev.relation.tests.grpc;

import static dev.relation.tests.grpc.Wire.assertRefused;
import static io.grpc.Status.Code.ABORTED;
import static io.grpc.Status.Code.FAILED_PRECONDITION;
import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static io.grpc.Status.Code.PERMISSION_DENIED;
import static io.grpc.Status.Code.RESOURCE_EXHAUSTED;
import static io.grpc.Status.Code.UNAUTHENTICATED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Message;
import com.google.rpc.RetryInfo;
import dev.relation.tests.SharedService;
import dev.relation.v1.AdminGrpc;
import dev.relation.v1.AdminProto.ImportRequest;
import dev.relation.v1.AdminProto.RebuildRequest;
import dev.relation.v1.RelationProto.Action;
import dev.relation.v1.RelationProto.BatchRequest;
import dev.relation.v1.RelationProto.Command;
import dev.relation.v1.RelationProto.CountsRequest;
import dev.relation.v1.RelationProto.ListKind;
import dev.relation.v1.RelationProto.ListRequest;
import dev.relation.v1.RelationProto.PairRequest;
import dev.relation.v1.RelationProto.Source;
import dev.relation.v1.RelationProto.UpdateSettingsRequest;
import dev.relation.v1.RelationProto.UserRequest;
import dev.relation.v1.RelationsGrpc;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.MethodDescriptor;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServiceResponse;
import io.grpc.stub.ClientCalls;
import java.io.InputStream;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a client with only the generated stubs sees. */
class ProtocolTest {
    private final SharedService service = SharedService.get();
    private final Wire wire = new Wire(service.grpc());
    private final RelationsGrpc.RelationsBlockingStub relations =
            wire.relations(service.tokens().service());
    private final long ada = service.newUser();
    private final long grace = service.newUser();

    @AfterEach
    void close() {
        wire.close();
    }

    @Test
    void everyMethodNeedsAValidToken() {
        String expired = service.tokens().lasting(Duration.ofMinutes(-5)).admin();
        for (Channel channel : List.of(wire.channel, wire.as("nonsense"), wire.as(expired))) {
            for (var each : List.of(RelationsGrpc.getServiceDescriptor(), AdminGrpc.getServiceDescriptor())) {
                each.getMethods()
                        .forEach(method ->
                                assertRefused(UNAUTHENTICATED, "unauthenticated", () -> callEmpty(channel, method)));
            }
        }
    }

    @Test
    void operationsNeedTheAdminScope() {
        for (String bearer :
                List.of(service.tokens().service(), service.tokens().user(ada))) {
            for (var method : AdminGrpc.getServiceDescriptor().getMethods()) {
                if (!method.equals(AdminGrpc.getRebuildMethod())) {
                    assertRefused(PERMISSION_DENIED, "forbidden", () -> callEmpty(wire.as(bearer), method));
                }
            }
            var rebuild = RebuildRequest.newBuilder().setCopy("redis").build();
            assertRefused(
                    PERMISSION_DENIED,
                    "forbidden",
                    () -> AdminGrpc.newBlockingStub(wire.as(bearer)).rebuild(rebuild));
        }
    }

    @Test
    void healthIsOpen() {
        assertThat(HealthGrpc.newBlockingStub(wire.channel)
                        .check(HealthCheckRequest.getDefaultInstance())
                        .getStatus())
                .isEqualTo(ServingStatus.SERVING);
    }

    @Test
    void reflectionListsTheServicesToAnyoneWithAToken() throws Exception {
        assertThat(reflect(wire.as(service.tokens().user(ada)))).contains("relation.v1.Relations", "relation.v1.Admin");
        assertThatThrownBy(() -> reflect(wire.channel)).hasMessageStartingWith("UNAUTHENTICATED");
    }

    @Test
    void reflectionDescribesTheDetailsOfErrors() throws Exception {
        var call = ServerReflectionGrpc.newBlockingV2Stub(
                        wire.as(service.tokens().service()))
                .serverReflectionInfo();
        call.write(ServerReflectionRequest.newBuilder()
                .setFileContainingSymbol("google.rpc.ErrorInfo")
                .build());
        assertThat(call.read(10, TimeUnit.SECONDS).hasFileDescriptorResponse()).isTrue();
    }

    @Test
    void aForgottenIdNeverMeansUserZero() {
        for (var method : RelationsGrpc.getServiceDescriptor().getMethods()) {
            if (empty(method).getDescriptorForType().findFieldByName("user_id") != null) {
                var refusal = assertRefused(
                        INVALID_ARGUMENT,
                        "invalid",
                        () -> callEmpty(wire.as(service.tokens().admin()), method));
                assertThat(refusal.getMessage()).endsWith("is required");
            }
        }
    }

    @Test
    void theSmallestAndTheLargestIdAreUsers() {
        String token = relations.follow(pair(ada, 0).build()).getToken();
        token = relations
                .follow(pair(ada, Long.MAX_VALUE).addTokens(token).build())
                .getToken();
        assertThat(relations.list(following(ada).addTokens(token).build()).getItemsList())
                .allMatch(entry -> entry.hasUserId())
                .extracting(entry -> entry.getUserId())
                .containsExactly(Long.MAX_VALUE, 0L);
        relations.unfollow(pair(ada, 0).build());
        relations.unfollow(pair(ada, Long.MAX_VALUE).build());
    }

    @Test
    void anInvalidFieldIsNamed() {
        var admin = AdminGrpc.newBlockingStub(wire.as(service.tokens().admin()));
        var halfFollow = ImportRequest.newBuilder()
                .addFollows(ImportRequest.Relation.newBuilder().setUserId(ada));
        Map<ThrowingCallable, String> calls = Map.ofEntries(
                Map.entry(() -> relations.follow(pair(-1, grace).build()), "user_id"),
                Map.entry(() -> relations.follow(pair(ada, grace).clearOtherId().build()), "other_id"),
                Map.entry(
                        () -> relations.follow(pair(ada, grace).setIfVersion(-1).build()), "if_version"),
                Map.entry(() -> relations.follow(pair(ada, grace).addTokens("!").build()), "tokens"),
                Map.entry(
                        () -> relations.list(following(ada)
                                .addAllTokens(Collections.nCopies(1001, ""))
                                .build()),
                        "tokens"),
                Map.entry(() -> relations.list(following(ada).clearKind().build()), "kind"),
                Map.entry(() -> relations.list(following(ada).setKindValue(99).build()), "kind"),
                Map.entry(() -> relations.list(following(ada).setLimit(0).build()), "limit"),
                Map.entry(() -> relations.list(following(ada).setCursor("x").build()), "cursor"),
                Map.entry(() -> relations.list(following(ada).setPinValue(99).build()), "pin"),
                Map.entry(
                        () -> relations.getCounts(
                                CountsRequest.newBuilder().addUserIds(-7).build()),
                        "user_ids"),
                Map.entry(
                        () -> relations.updateSettings(UpdateSettingsRequest.newBuilder()
                                .setUserId(ada)
                                .build()),
                        "private"),
                Map.entry(() -> admin.importRelations(halfFollow.build()), "other_id"),
                Map.entry(() -> admin.rebuild(RebuildRequest.getDefaultInstance()), "copy"));
        calls.forEach((call, field) -> assertThat(
                        assertRefused(INVALID_ARGUMENT, "invalid", call).getMessage())
                .contains(field));
    }

    @Test
    void eachRefusalHasItsStatusAndCode() {
        assertRefused(
                INVALID_ARGUMENT, "self", () -> relations.follow(pair(ada, ada).build()));
        assertRefused(
                FAILED_PRECONDITION,
                "no_request",
                () -> relations.accept(pair(ada, grace).build()));
        relations.block(pair(grace, ada).setIfVersion(0).build());
        assertRefused(
                ABORTED,
                "version_conflict",
                () -> relations.unblock(pair(grace, ada).setIfVersion(0).build()));
        assertRefused(
                FAILED_PRECONDITION,
                "blocked",
                () -> relations.follow(pair(ada, grace).build()));
        assertRefused(
                PERMISSION_DENIED,
                "forbidden",
                () -> relations.list(following(ada).setPin(Source.SOURCE_MYSQL).build()));
        var tooMany = BatchRequest.newBuilder().addAllCommands(Collections.nCopies(1001, Command.getDefaultInstance()));
        assertRefused(INVALID_ARGUMENT, "too_large", () -> relations.batch(tooMany.build()));
        relations.erase(UserRequest.newBuilder().setUserId(ada).build());
        assertRefused(
                FAILED_PRECONDITION,
                "erased",
                () -> relations.mute(pair(ada, grace).build()));
    }

    @Test
    void aRateLimitSaysWhenToComeBack() throws Exception {
        var asAda = wire.relations(service.tokens().user(ada));
        var download = UserRequest.newBuilder().setUserId(ada).build();
        // An export costs a whole burst.
        var refusal = assertRefused(RESOURCE_EXHAUSTED, "rate_limited", () -> {
            for (int i = 0; i < 10; i++) {
                assertThat(asAda.export(download).hasNext()).isFalse();
            }
        });
        assertThat(refusal.getDetails(1).unpack(RetryInfo.class).getRetryDelay())
                .isNotEqualTo(com.google.protobuf.Duration.getDefaultInstance());
    }

    @Test
    void aMalformedCommandOfABatchFailsAlone() {
        var follow = Command.newBuilder()
                .setAction(Action.ACTION_FOLLOW)
                .setUserId(ada)
                .setOtherId(grace)
                .build();
        var batch = BatchRequest.newBuilder()
                .addCommands(follow.toBuilder().clearAction())
                .addCommands(follow.toBuilder().clearOtherId())
                .addCommands(follow);
        var results = relations.batch(batch.build()).getResultsList();
        assertThat(results)
                .extracting(result -> result.getRefusal().getCode())
                .containsExactly("invalid", "invalid", "");
        assertThat(results.getLast().getWritten().getChanged()).isTrue();
    }

    @Test
    void aMessageOverAMegabyteIsRefused() {
        assertThatThrownBy(() -> relations.list(
                        following(ada).setCursor("x".repeat(1 << 20)).build()))
                .hasMessageStartingWith("RESOURCE_EXHAUSTED");
    }

    private static PairRequest.Builder pair(long user, long other) {
        return PairRequest.newBuilder().setUserId(user).setOtherId(other);
    }

    private static ListRequest.Builder following(long user) {
        return ListRequest.newBuilder().setUserId(user).setKind(ListKind.LIST_KIND_FOLLOWING);
    }

    private static Message empty(MethodDescriptor<?, ?> method) {
        return (Message) method.parseRequest(InputStream.nullInputStream());
    }

    private static <Q, A> void callEmpty(Channel channel, MethodDescriptor<Q, A> method) {
        ClientCalls.blockingServerStreamingCall(
                        channel, method, CallOptions.DEFAULT, method.parseRequest(InputStream.nullInputStream()))
                .forEachRemaining(_ -> {});
    }

    private static List<String> reflect(Channel channel) throws Exception {
        var call = ServerReflectionGrpc.newBlockingV2Stub(channel).serverReflectionInfo();
        call.write(ServerReflectionRequest.newBuilder().setListServices("").build());
        return call.read(10, TimeUnit.SECONDS).getListServicesResponse().getServiceList().stream()
                .map(ServiceResponse::getName)
                .toList();
    }
}
