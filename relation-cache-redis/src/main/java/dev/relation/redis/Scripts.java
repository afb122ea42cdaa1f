package dev.relation.redis;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.guard.Guard;
import dev.relation.core.refusal.RefusedException;
import dev.relation.redis.Script.Call;
import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs scripts under a guard. Whatever goes wrong is an UNAVAILABLE refusal, after which a script may still run. */
final class Scripts {
    private static final Logger log = LoggerFactory.getLogger(Scripts.class);

    private final Connection connection;
    private final Guard guard;

    Scripts(Connection connection, Guard guard) {
        this.connection = connection;
        this.guard = guard;
    }

    @CanIgnoreReturnValue
    Reply run(Call call) {
        return new Reply(command(redis -> send(redis, call)));
    }

    /** Runs the calls in one round trip, and under one deadline. */
    @CanIgnoreReturnValue
    List<Reply> runAll(List<Call> calls) {
        return command(redis -> {
            List<CompletableFuture<List<?>>> sent =
                    calls.stream().map(call -> send(redis, call)).toList();
            return CompletableFuture.allOf(sent.toArray(CompletableFuture<?>[]::new))
                    .thenApply(_ ->
                            sent.stream().map(each -> new Reply(each.join())).toList());
        });
    }

    /** Runs calls that end a fill, whose caller has its answer whether they succeed or not. */
    void offer(List<Call> calls) {
        try {
            runAll(calls);
        } catch (RefusedException e) {
            log.debug("A fill was not stored", e);
        }
    }

    @CanIgnoreReturnValue
    <T> T command(Function<RedisClusterAsyncCommands<byte[], byte[]>, CompletionStage<T>> send) {
        return guard.call(() -> connection.call(send));
    }

    private static CompletableFuture<List<?>> send(RedisClusterAsyncCommands<byte[], byte[]> redis, Call call) {
        byte[][] keys = call.keys().toArray(byte[][]::new);
        byte[][] arguments = call.arguments().toArray(byte[][]::new);
        return redis.<List<?>>evalsha(call.script().sha(), ScriptOutputType.MULTI, keys, arguments)
                .toCompletableFuture()
                .exceptionallyCompose(failure -> Throwables.getRootCause(failure) instanceof RedisNoScriptException
                        ? redis.<List<?>>eval(call.script().text(), ScriptOutputType.MULTI, keys, arguments)
                        : CompletableFuture.<List<?>>failedFuture(failure));
    }
}
