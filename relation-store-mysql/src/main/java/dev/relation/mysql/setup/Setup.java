package dev.relation.mysql.setup;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.mysql.cj.conf.ConnectionUrl;
import com.mysql.cj.conf.HostInfo;
import com.mysql.cj.exceptions.CJException;
import com.mysql.cj.exceptions.MysqlErrorNumbers;
import dev.relation.core.lane.Origin;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.mysql.MySqlSettings;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.shard.ServerError;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.ShardRouter;
import dev.relation.mysql.shard.Shards;
import java.sql.DriverManager;
import java.sql.SQLRecoverableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.springframework.core.retry.RetryException;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Opens the shards that the settings name. */
public final class Setup {
    /** One server and a database, then any options. The driver also takes options inside the part for the host. */
    private static final Pattern PLAIN_URL = Pattern.compile(
            "(jdbc:mysql://(?:[\\w.-]{1,253}|\\[[\\p{XDigit}:.]{2,45}])(?::\\d{1,5})?/[\\w$-]{1,64})(?:\\?.*)?");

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
        List<Shard> shards = new ArrayList<>();
        try {
            settings.urls()
                    .forEach(url ->
                            shards.add(new Shard(shards.size(), login(url, Layout.nameOf(shards.size())), router)));
            shards.parallelStream().forEach(shard -> prepare(shard, settings.startTimeout()));
            var membership = new Membership(sql.shards());
            Optional<Layout> stored = membership.stored(shards);
            Layout layout = stored.orElseGet(() ->
                    Layout.first(Lists.transform(shards, shard -> shard.login().address())));
            while (shards.size() < layout.shards().size()) {
                shards.add(connect(shards.size(), layout.addresses().get(shards.size())));
                prepare(shards.getLast(), settings.startTimeout());
            }
            return new Shards(
                    membership.establish(shards, layout, stored.isEmpty()), layout, shards, sql, this::connect);
        } catch (RuntimeException e) {
            shards.forEach(Shard::close);
            throw explained(e);
        }
    }

    /** A caller chooses the server, and never the driver's options, some of which read files or load classes. */
    public String address(String url) {
        return refusing(() -> {
            Matcher plain = PLAIN_URL.matcher(url);
            if (!plain.matches()) {
                throw badUrl("the new shard");
            }
            if (!options(url).isEmpty()
                    && !options(url).equals(options(settings.urls().getFirst()))) {
                throw new SetupException(
                        "The URL has options of its own.", "Leave them out: a new shard takes those of the first.");
            }
            return login(plain.group(1), "the new shard").address();
        });
    }

    /** Makes an empty server the next shard of the layout. */
    public void admit(String address, String cluster, Layout layout) {
        var _ = refusing(() -> {
            try (Shard shard = connect(layout.shards().size(), address)) {
                prepare(shard, Duration.ofSeconds(5));
                new Membership(sql.shards()).admit(shard, cluster, layout);
                return true;
            }
        });
    }

    private Shard connect(int number, String address) {
        return new Shard(
                number,
                login("jdbc:mysql://" + address + options(settings.urls().getFirst()), Layout.nameOf(number)),
                router);
    }

    private static String options(String url) {
        return url.contains("?") ? url.substring(url.indexOf('?')) : "";
    }

    private <T> T refusing(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw explained(e) instanceof SetupException known
                    ? RefusedException.invalid("url", "is refused. " + known.getMessage())
                    : e;
        }
    }

    private RuntimeException explained(RuntimeException failure) {
        if (failure instanceof FlywayException && failure.toString().contains("non-empty schema")) {
            return new SetupException(
                    "A shard's database holds tables that are not the service's.", "Give an empty database.");
        }
        return ServerError.is(failure, MysqlErrorNumbers.ER_TABLEACCESS_DENIED_ERROR)
                ? new SetupException(
                        "A shard does not grant all that the service needs: "
                                + Throwables.getRootCause(failure).getMessage() + ".",
                        "Give " + settings.username() + " the grants of deploy/mysql/grants.sql on each shard.")
                : failure;
    }

    private Origin.Login login(String url, String whose) {
        HostInfo host;
        try {
            host = ConnectionUrl.getConnectionUrlInstance(url, null).getMainHost();
        } catch (CJException e) {
            // The driver's message may quote the URL, with any password in it.
            throw badUrl(whose);
        }
        if (host == null || host.getDatabase().isEmpty()) {
            throw badUrl(whose);
        }
        return new Origin.Login(
                url, host.getHost(), host.getPort(), host.getDatabase(), settings.username(), settings.password());
    }

    private static SetupException badUrl(String whose) {
        return new SetupException(
                "The URL of " + whose + " does not name a MySQL server and a database.",
                "Write it as jdbc:mysql://host:port/database.");
    }

    private void prepare(Shard shard, Duration patience) {
        Origin.Login login = shard.login();
        var server = new DriverManagerDataSource(login.url(), login.username(), login.password());
        awaitLogin(shard, patience);
        Prerequisites.check(shard, sql.shards());
        Flyway.configure(Setup.class.getClassLoader()).dataSource(server).load().migrate();
        Prerequisites.checkGrants(shard, sql.shards());
        shard.noticeRun();
    }

    private void awaitLogin(Shard shard, Duration patience) {
        Origin.Login login = shard.login();
        var impatient = new Properties();
        impatient.putAll(Map.of("user", login.username(), "password", login.password()));
        impatient.putAll(Map.of("connectTimeout", "5000", "socketTimeout", "5000"));
        var whileUnreachable = RetryPolicy.builder()
                .includes(SQLRecoverableException.class)
                .maxRetries(Long.MAX_VALUE)
                .delay(Duration.ofMillis(250))
                .timeout(patience)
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
