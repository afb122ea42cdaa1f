package dev.relation.redis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.guard.Guard;
import dev.relation.core.refusal.RefusedException;
import dev.relation.redis.Script.Call;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs scripts under a guard of their node. Whatever goes wrong is an UNAVAILABLE refusal, after which a script may
 * still run.
 */
final class Scripts {
    private static final Logger log = LoggerFactory.getLogger(Scripts.class);

    /** The error code of {@code stamp.lua}, which Redis gives as the first word of the message. */
    private static final String WRONG_SERVER = "WRONGSERVER ";

    private final Connection connection;
    private final Function<Node, Guard> guardOf;

    Scripts(Connection connection, Function<Node, Guard> guardOf) {
        this.connection = connection;
        this.guardOf = guardOf;
    }

    @CanIgnoreReturnValue
    Reply run(Call call) {
        return new Reply(command(call.node(), redis -> send(redis, call)));
    }

    /** Runs the calls in one round trip to each of their nodes, side by side. */
    @CanIgnoreReturnValue
    List<Reply> runAll(List<Call> calls) {
        Map<Node, List<Call>> shares = calls.stream().collect(groupingBy(Call::node));
        Map<Node, Iterator<Reply>> replies = Node.askAll(
                shares.keySet(),
                node -> runAll(node, requireNonNull(shares.get(node))).iterator());
        return calls.stream()
                .map(call -> requireNonNull(replies.get(call.node())).next())
                .toList();
    }

    private List<Reply> runAll(Node node, List<Call> calls) {
        return command(node, redis -> {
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
    <T> T command(Node node, Function<RedisClusterAsyncCommands<byte[], byte[]>, CompletionStage<T>> send) {
        return guardOf.apply(node).call(() -> {
            try {
                return connection.call(send);
            } catch (RedisException e) {
                // That is an answer. If the breaker counted it, the lane could never ask the new server who it is.
                throw Throwables.getRootCause(e) instanceof RedisCommandExecutionException error
                                && String.valueOf(error.getMessage()).startsWith(WRONG_SERVER)
                        ? RefusedException.unavailable("Redis has been replaced", e)
                        : e;
            }
        });
    }

    /** Each server learns a script from the first call that finds it missing there. */
    static CompletableFuture<List<?>> send(RedisClusterAsyncCommands<byte[], byte[]> redis, Call call) {
        byte[][] keys = call.keys().toArray(byte[][]::new);
        byte[][] arguments = call.arguments().toArray(byte[][]::new);
        return redis.<List<?>>evalsha(call.script().sha(), ScriptOutputType.MULTI, keys, arguments)
                .toCompletableFuture()
                .exceptionallyCompose(failure -> Throwables.getRootCause(failure) instanceof RedisNoScriptException
                        ? redis.<List<?>>eval(call.script().text(), ScriptOutputType.MULTI, keys, arguments)
                        : CompletableFuture.<List<?>>failedFuture(failure));
    }
}
