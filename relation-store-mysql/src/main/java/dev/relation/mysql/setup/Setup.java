package dev.relation.mysql.setup;

import com.google.common.base.Throwables;
import com.mysql.cj.conf.ConnectionUrl;
import com.mysql.cj.conf.HostInfo;
import com.mysql.cj.exceptions.MysqlErrorNumbers;
import dev.relation.core.lane.Origin;
import dev.relation.mysql.MySqlSettings;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.ShardRouter;
import dev.relation.mysql.shard.Shards;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import org.flywaydb.core.Flyway;
import org.springframework.core.retry.RetryException;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Opens the shards that the settings name. */
public final class Setup {
    private final MySqlSettings settings;
    private final ShardRouter router;
    private final Mappers sql;

    public Setup(MySqlSettings settings, ShardRouter router, Mappers sql) {
        this.settings = settings;
        this.router = router;
        this.sql = sql;
    }

    public Shards open() {
        if (settings.urls().isEmpty()) {
            throw new SetupException(
                    "No MySQL shard is configured.", "Set relation.mysql.urls to one JDBC URL for each shard.");
        }
        List<Shard> shards = IntStream.range(0, settings.urls().size())
                .mapToObj(number -> new Shard(number, login(number), router))
                .toList();
        try {
            shards.parallelStream().forEach(this::prepare);
            return new Membership(shards, sql.shards()).establish();
        } catch (RuntimeException e) {
            shards.forEach(Shard::close);
            throw explained(e);
        }
    }

    private RuntimeException explained(RuntimeException failure) {
        return Throwables.getRootCause(failure) instanceof SQLException cause
                        && cause.getErrorCode() == MysqlErrorNumbers.ER_TABLEACCESS_DENIED_ERROR
                ? new SetupException(
                        "A shard does not grant all that the service needs: " + cause.getMessage() + ".",
                        "Run on each shard: GRANT ALL ON <its database>.* TO " + settings.username())
                : failure;
    }

    private Origin.Login login(int number) {
        String url = settings.urls().get(number);
        HostInfo host = url.startsWith("jdbc:mysql://")
                ? ConnectionUrl.getConnectionUrlInstance(url, null).getMainHost()
                : null;
        if (host == null || host.getDatabase().isEmpty()) {
            throw new SetupException(
                    "The URL of mysql-" + number + " does not name a MySQL server and a database.",
                    "Write each of relation.mysql.urls as jdbc:mysql://host:port/database.");
        }
        return new Origin.Login(
                url, host.getHost(), host.getPort(), host.getDatabase(), settings.username(), settings.password());
    }

    private void prepare(Shard shard) {
        Origin.Login login = shard.login();
        var server = new DriverManagerDataSource(login.url(), login.username(), login.password());
        awaitLogin(shard);
        Prerequisites.check(shard, sql.shards());
        Flyway.configure(Setup.class.getClassLoader()).dataSource(server).load().migrate();
    }

    private void awaitLogin(Shard shard) {
        Origin.Login login = shard.login();
        var impatient = new Properties();
        impatient.putAll(Map.of("user", login.username(), "password", login.password()));
        impatient.putAll(Map.of("connectTimeout", "5000", "socketTimeout", "5000"));
        var whileUnreachable = RetryPolicy.builder()
                .includes(SQLRecoverableException.class)
                .maxRetries(Long.MAX_VALUE)
                .delay(Duration.ofMillis(250))
                .timeout(settings.startTimeout())
                .build();
        try {
            new RetryTemplate(whileUnreachable).execute(() -> {
                DriverManager.getConnection(login.url(), impatient).close();
                return true;
            });
        } catch (RetryException e) {
            throw new SetupException(
                    "Cannot log in to %s (%s): %s."
                            .formatted(shard, login, Throwables.getRootCause(e).getMessage()),
                    "Check that the server runs, that the database exists, and relation.mysql.urls, username and password.");
        }
    }
}
