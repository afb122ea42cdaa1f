package dev.relation.cdc.binlog;

import com.mysql.cj.conf.ConnectionUrl;
import dev.relation.core.lane.Origin;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.connect.storage.MemoryOffsetBackingStore;

/** Debezium's configuration. */
final class Settings {
    /** The keys under which the parts that Debezium creates find the name of their engine. */
    static final String NAME = "topic.prefix";

    static final String HISTORY_NAME = "schema.history.internal.name";

    private static final String TIMEOUT_MILLIS = "3000";

    /** What the binlog connection takes over from the JDBC URL, so that it is protected as well as the others. */
    private static final Map<String, String> FROM_URL = Map.of(
            "trustCertificateKeyStoreUrl", "database.ssl.truststore",
            "trustCertificateKeyStorePassword", "database.ssl.truststore.password",
            "clientCertificateKeyStoreUrl", "database.ssl.keystore",
            "clientCertificateKeyStorePassword", "database.ssl.keystore.password",
            "allowPublicKeyRetrieval", "driver.allowPublicKeyRetrieval",
            "serverRSAPublicKeyFile", "driver.serverRSAPublicKeyFile");

    private Settings() {}

    static Properties of(String name, long serverId, Origin.Login login) {
        var settings = new Properties();
        settings.setProperty("name", name);
        settings.setProperty(NAME, name);
        settings.setProperty(HISTORY_NAME, name);
        settings.setProperty("database.server.id", Long.toString(serverId));
        connect(settings, login);
        capture(settings, login.database());

        settings.setProperty("connector.class", GtidConnector.class.getName());
        settings.setProperty("offset.storage", MemoryOffsetBackingStore.class.getName());
        settings.setProperty("schema.history.internal", StatementHistory.class.getName());
        settings.setProperty("queue.provider.type", HandOff.NAME);
        settings.setProperty("snapshot.mode", "no_data");
        settings.setProperty("snapshot.locking.mode", "none");

        // Only a lane knows where to go on from, so a failed engine must stay down.
        settings.setProperty("errors.max.retries", "0");
        settings.setProperty("connect.keep.alive", "false");
        // These two make a live connection give a record about every second, whatever the binlog holds.
        settings.setProperty("connect.keep.alive.interval.ms", "1000");
        settings.setProperty("heartbeat.interval.ms", "500");

        settings.setProperty("statistics.metrics.enabled", "false");
        settings.setProperty("extended.headers.enabled", "false");
        return settings;
    }

    private static void connect(Properties settings, Origin.Login login) {
        settings.setProperty("database.hostname", login.host());
        settings.setProperty("database.port", Integer.toString(login.port()));
        settings.setProperty("database.user", login.username());
        settings.setProperty("database.password", login.password());
        settings.setProperty("connect.timeout.ms", TIMEOUT_MILLIS);
        settings.setProperty("driver.socketTimeout", TIMEOUT_MILLIS);
        settings.setProperty("driver.connectionTimeZone", "UTC");
        settings.setProperty("use.nongraceful.disconnect", "true");

        Map<String, String> url = ConnectionUrl.getConnectionUrlInstance(login.url(), new Properties())
                .getMainHost()
                .getHostProperties();
        settings.setProperty(
                "database.ssl.mode", url.getOrDefault("sslMode", "preferred").toLowerCase(Locale.ROOT));
        FROM_URL.forEach((option, key) -> {
            String value = url.get(option);
            if (value != null) {
                settings.setProperty(key, option.endsWith("Url") ? value.replaceFirst("^file:", "") : value);
            }
        });
    }

    private static void capture(Properties settings, String database) {
        settings.setProperty("database.include.list", Pattern.quote(database));
        settings.setProperty(
                "table.include.list",
                Origin.CAPTURED_TABLES.stream()
                        .map(table -> Pattern.quote(database + "." + table))
                        .collect(Collectors.joining(",")));
        settings.setProperty("schema.history.internal.store.only.captured.tables.ddl", "true");
        settings.setProperty("include.schema.changes", "true");
        settings.setProperty("provide.transaction.metadata", "true");
        settings.setProperty("skipped.operations", "none");
        settings.setProperty("tombstones.on.delete", "false");
    }
}
