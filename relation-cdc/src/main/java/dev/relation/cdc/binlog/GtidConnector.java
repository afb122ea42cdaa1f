package dev.relation.cdc.binlog;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import io.debezium.config.CommonConnectorConfig;
import io.debezium.config.Configuration;
import io.debezium.connector.common.CdcSourceTaskContext;
import io.debezium.connector.mysql.MySqlConnector;
import io.debezium.connector.mysql.MySqlConnectorTask;
import io.debezium.connector.mysql.MySqlOffsetContext;
import io.debezium.connector.mysql.MySqlPartition;
import io.debezium.pipeline.ErrorHandler;
import io.debezium.pipeline.spi.OffsetContext;
import io.debezium.pipeline.spi.Offsets;
import io.debezium.pipeline.spi.Partition;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.connector.Task;
import org.jspecify.annotations.Nullable;

/**
 * The MySQL connector, started from a GTID set. Its own offsets skip rows by count, which drops some after a failover.
 * Debezium creates this.
 */
public final class GtidConnector extends MySqlConnector {
    @Override
    public Class<? extends Task> taskClass() {
        return GtidTask.class;
    }

    /** The task finds its MySQL plug-ins by the exact class of the connector. */
    @Override
    public List<Map<String, String>> taskConfigs(int maxTasks) {
        return List.of(ImmutableMap.<String, String>builder()
                .putAll(super.taskConfigs(maxTasks).getFirst())
                .put("connector.class", MySqlConnector.class.getName())
                .buildKeepingLast());
    }

    /** Takes its starting point from its {@link Engine}, and lets that see its failures as they happen. */
    public static final class GtidTask extends MySqlConnectorTask {
        private @Nullable Engine engine;

        @Override
        public CdcSourceTaskContext<? extends CommonConnectorConfig> preStart(Configuration settings) {
            engine = Engine.named(settings.getString(Settings.NAME));
            engine.watch(() -> getErrorHandler().map(ErrorHandler::getProducerThrowable));
            return super.preStart(settings);
        }

        @Override
        protected Offsets<MySqlPartition, MySqlOffsetContext> getPreviousOffsets(
                Partition.Provider<MySqlPartition> partitions, OffsetContext.Loader<MySqlOffsetContext> loader) {
            // A file and a place in it are required, and are ignored when there are GTIDs.
            String gtids = requireNonNull(engine).startingGtids().toString();
            return Offsets.of(
                    Iterables.getOnlyElement(partitions.getPartitions()),
                    loader.load(Map.of("file", "none", "pos", 4L, "gtids", gtids)));
        }
    }
}
