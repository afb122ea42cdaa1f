package dev.relation.mysql.shard;

import com.google.common.base.Throwables;
import com.mysql.cj.MysqlConnection;
import com.mysql.cj.exceptions.MysqlErrorNumbers;
import com.mysql.cj.protocol.ServerSessionStateController;
import com.zaxxer.hikari.HikariDataSource;
import dev.relation.core.consistency.Gtid;
import dev.relation.core.consistency.Token;
import dev.relation.core.guard.Guard;
import dev.relation.core.lane.Origin;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** One MySQL server. Mappers work on it while they are called from inside one of its methods. */
public final class Shard implements AutoCloseable {
    private record Entrance(HikariDataSource connections, Guard guard) {}

    private final int number;
    private final Origin.Login login;
    private final ShardRouter router;
    private final TransactionTemplate transactions;
    private final TransactionTemplate statements;
    private final Map<Pool, Entrance> pools = new EnumMap<>(Pool.class);

    public Shard(int number, Origin.Login login, ShardRouter router) {
        this.number = number;
        this.login = login;
        this.router = router;
        // All shards are one data source to Spring, so a call to one must suspend a transaction on another.
        var manager = new DataSourceTransactionManager(router);
        transactions = new TransactionTemplate(
                manager, new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_REQUIRES_NEW));
        statements = new TransactionTemplate(
                manager, new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_NOT_SUPPORTED));
        var guard = new Guard(toString(), 1, Duration.ZERO);
        for (Pool pool : Pool.values()) {
            pools.put(pool, new Entrance(pool.open(number, login), pool.guard(guard)));
        }
    }

    public int number() {
        return number;
    }

    /** Any of the pools' guards, which share a breaker. */
    public Guard guard() {
        return entrance(Pool.READS).guard();
    }

    public Origin.Login login() {
        return login;
    }

    /** Runs the work on the pool, or else as part of the call to this shard that the thread is already in. */
    public <T extends @Nullable Object> T call(Pool pool, Supplier<T> work) {
        if (isEntered()) {
            return work.get();
        }
        return entrance(pool).guard().call(() -> {
            try {
                return unguarded(pool, work);
            } catch (RuntimeException e) {
                // A server that reports contention is alive, and must not count as failing.
                if (ServerError.is(e, MysqlErrorNumbers.ER_LOCK_WAIT_TIMEOUT, MysqlErrorNumbers.ER_LOCK_DEADLOCK)) {
                    throw RefusedException.unavailable(this + " is busy", e);
                }
                throw e;
            }
        });
    }

    /**
     * Runs work that may take minutes or hours. It goes past the breaker, which lets one trial call through and stays
     * open until that has ended.
     */
    public <T> T callAtLength(Pool pool, Supplier<T> work) {
        try {
            return unguarded(pool, work);
        } catch (RefusedException e) {
            throw e;
        } catch (RuntimeException e) {
            throw RefusedException.unavailable(
                    "A call to " + this + " failed: "
                            + Throwables.getRootCause(e).getMessage(),
                    e);
        }
    }

    /** Whether the thread is in a call to this shard. */
    public boolean isEntered() {
        return ShardRouter.ROUTE.isBound() && ShardRouter.ROUTE.get().shard() == number;
    }

    public void run(Pool pool, Runnable work) {
        call(pool, () -> {
            work.run();
            return true;
        });
    }

    /** Runs a transaction, and returns its token, which is empty if it changed nothing. */
    public Token commit(Pool pool, Runnable work) {
        var token = new AtomicReference<>(Token.NONE);
        run(pool, () -> {
            work.run();
            Connection connection = DataSourceUtils.getConnection(router);
            TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
                @Override
                public void afterCommit() {
                    token.set(lastCommit(connection));
                }
            });
        });
        return Objects.requireNonNull(token.get());
    }

    /** With no breaker, and a failure passes as it is: for start-up, which explains it. */
    public <T extends @Nullable Object> T unguarded(Pool pool, Supplier<T> work) {
        return ScopedValue.where(
                        ShardRouter.ROUTE,
                        new ShardRouter.Route(number, entrance(pool).connections()))
                .call(() -> pool.isTransactional()
                        ? transactions.execute(_ -> work.get())
                        : TransactionSynchronizationManager.isSynchronizationActive()
                                ? statements.execute(_ -> work.get())
                                : work.get());
    }

    /** New connections do this themselves, unless the server has no tables yet or takes no writes. */
    public void noticeRun() {
        run(Pool.CONTROL, () -> {
            try (Connection connection = router.getConnection()) {
                ServerRun.notice(connection);
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private Token lastCommit(Connection connection) {
        try {
            return connection
                    .unwrap(MysqlConnection.class)
                    .getServerSessionStateController()
                    .getSessionStateChanges()
                    .getSessionStateChangesList()
                    .stream()
                    .filter(change -> change.getType() == ServerSessionStateController.SESSION_TRACK_GTIDS)
                    .map(change ->
                            Token.of(Gtid.parse(number, change.getValues().getFirst())))
                    .findFirst()
                    .orElse(Token.NONE);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Entrance entrance(Pool pool) {
        return Objects.requireNonNull(pools.get(pool));
    }

    @Override
    public void close() {
        pools.values().forEach(entrance -> entrance.connections().close());
    }

    @Override
    public String toString() {
        return Layout.nameOf(number);
    }
}
