package dev.relation.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Stopwatch;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.function.Supplier;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** How tests wait. JUnit applies it to every class, so a plain {@code await()} is quick to pass and slow to give up. */
public final class Patience implements BeforeAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(90));
        Awaitility.setDefaultPollDelay(Duration.ZERO);
        Awaitility.setDefaultPollInterval(Duration.ofMillis(20));
        Awaitility.pollInSameThread();
        // Otherwise any library's thread that dies of an outage fails whichever test is waiting then.
        Awaitility.doNotCatchUncaughtExceptionsByDefault();
    }

    /**
     * Repeats the call while it is refused as unavailable, as it may be just after an outage or on a busy machine. Any
     * other failure, such as a wrong answer, ends it at once.
     */
    public static <T> T answerOf(Supplier<T> call) {
        return await().ignoreExceptionsMatching(Patience::isUnavailable).until(call::get, _ -> true);
    }

    /** As {@link #answerOf}, for a call that gives none. */
    public static void eventually(Runnable call) {
        answerOf(() -> {
            call.run();
            return true;
        });
    }

    public static void assertRefusedWithin(Duration limit, Runnable call) {
        var watch = Stopwatch.createStarted();
        assertThatThrownBy(call::run).matches(Patience::isUnavailable, "refused as unavailable");
        assertThat(watch.elapsed()).isLessThan(limit);
    }

    private static boolean isUnavailable(Throwable failure) {
        return failure instanceof RefusedException refused && refused.isUnavailable();
    }
}
