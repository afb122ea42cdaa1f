package dev.relation.mysql.shard;

import com.google.common.base.Throwables;
import java.sql.SQLException;
import java.util.stream.IntStream;

/** What the server said, under the exceptions of the driver, MyBatis and Spring. */
public final class ServerError {
    private ServerError() {}

    /** Whether the failure began as an error with any of these numbers. */
    public static boolean is(Throwable failure, int... codes) {
        return Throwables.getRootCause(failure) instanceof SQLException cause
                && IntStream.of(codes).anyMatch(code -> code == cause.getErrorCode());
    }
}
