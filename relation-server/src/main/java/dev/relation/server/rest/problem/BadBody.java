package dev.relation.server.rest.problem;

import com.google.common.primitives.Primitives;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import java.util.ArrayList;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Says what is wrong with some JSON, in terms of its fields. Jackson's own messages speak of Java classes. */
public final class BadBody {
    private static final Map<Class<?>, String> EXPECTATIONS = Map.of(
            String.class, "must be a string",
            Boolean.class, "must be true or false",
            Long.class, "must be a whole number",
            ArrayList.class, "must be an array");

    private BadBody() {}

    /** The refusal for a failure to read what the caller knows as {@code whole}. */
    public static RefusedException of(String whole, @Nullable Throwable failure) {
        return switch (failure) {
            case null -> RefusedException.invalid(whole, "is required");
            case StreamConstraintsException _ ->
                new RefusedException(Refusal.TOO_LARGE, whole + " holds too many values, or nests them too deeply");
            case UnrecognizedPropertyException unknown ->
                RefusedException.invalid(field(whole, unknown), "is not a known field");
            case MismatchedInputException mismatch ->
                RefusedException.invalid(field(whole, mismatch), expectation(mismatch.getTargetType()));
            case InputCoercionException overflow -> RefusedException.invalid(field(whole, overflow), "is out of range");
            default -> RefusedException.invalid(whole, "is not valid JSON");
        };
    }

    static String expectation(@Nullable Class<?> type) {
        return EXPECTATIONS.getOrDefault(type == null ? Object.class : Primitives.wrap(type), "must be an object");
    }

    private static String field(String whole, JacksonException failure) {
        String path = failure.getPath().stream()
                .map(step ->
                        step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName())
                .collect(Collectors.joining());
        return path.startsWith(".") ? path.substring(1) : whole + path;
    }
}
