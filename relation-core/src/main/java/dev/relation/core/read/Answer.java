package dev.relation.core.read;

import dev.relation.core.store.Source;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * A value and where it came from.
 *
 * @param staleMs how old the value may be, if that is more than promised
 */
public record Answer<T>(T value, Source source, OptionalLong staleMs) {
    public <U> Answer<U> map(Function<T, U> change) {
        return new Answer<>(change.apply(value), source, staleMs);
    }

    /** A value made of several answers. It names the source of the first, and is as stale as the stalest. */
    public static <T> Answer<T> of(T value, List<? extends Answer<?>> parts) {
        return new Answer<>(
                value,
                parts.isEmpty() ? Source.LOCAL : parts.getFirst().source(),
                parts.stream().flatMapToLong(part -> part.staleMs().stream()).max());
    }
}
