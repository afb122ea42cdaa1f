package dev.relation.core.guard;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows one request into the stores. Few requests have one. */
public interface Trace {
    ScopedValue<Trace> CURRENT = ScopedValue.newInstance();

    /** Notes that a call to a store begins. Its end is told to the result, on any thread, with the failure if any. */
    Consumer<@Nullable Throwable> begin(String store);

    /** Runs work for the request on this thread, as the {@link #CURRENT} trace. */
    <T, X extends Throwable> T within(ScopedValue.CallableOp<T, X> work) throws X;
}
