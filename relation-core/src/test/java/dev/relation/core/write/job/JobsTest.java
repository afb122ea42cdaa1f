package dev.relation.core.write.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.reflect.Reflection;
import dev.relation.core.lane.Origin;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class JobsTest {
    private static final long LAST = 9;

    private final Map<Long, Job> stored = new ConcurrentHashMap<>();

    @Test
    void jobsThatKeepFailingHoldUpNoOther() {
        LongStream.rangeClosed(1, LAST).forEach(user -> stored.put(user, new Job(Job.Kind.ACCEPT_REQUESTS, user, 0)));
        Origin leaseHolder = stub(Origin.class, (method, _) -> method.equals("shard") ? (Object) 0 : (Object) true);

        try (var _ = new Jobs(
                SlotMap.even(1), () -> List.of(leaseHolder), stub(JobStore.class, this::store), null, null, null)) {
            await().until(() -> !stored.containsKey(LAST));
        }

        assertThat(stored).hasSize(8);
    }

    private Object store(String method, Object[] arguments) {
        return switch (method) {
            case "pending" -> arguments[1] == null ? List.copyOf(new TreeMap<>(stored).values()) : List.of();
            case "finish" -> stored.remove(((Job) arguments[0]).user());
            default -> {
                if (!arguments[0].equals(LAST)) {
                    throw RefusedException.unavailable("A shard is down");
                }
                yield List.of();
            }
        };
    }

    private static <T> T stub(Class<T> type, BiFunction<String, Object[], Object> answers) {
        return Reflection.newProxy(type, (_, method, arguments) -> answers.apply(method.getName(), arguments));
    }
}
