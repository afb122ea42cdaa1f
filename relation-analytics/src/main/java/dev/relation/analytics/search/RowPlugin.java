package dev.relation.analytics.search;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;

/**
 * Lets a running task hand rows to the driver, over Spark's own connection. A task's result would have to hold them all,
 * and a file needs a shared disk. Spark makes the plugin by its name, hence the static fields.
 */
public final class RowPlugin implements SparkPlugin {
    private static volatile @Nullable RowReceiver inDriver;
    private static volatile @Nullable PluginContext inExecutor;

    static void deliverTo(RowReceiver receiver) {
        inDriver = receiver;
    }

    /** Waits for the driver's answer, so a slow reader slows the search. */
    static boolean ask(Batch batch) {
        try {
            return (Boolean) requireNonNull(inExecutor).ask(batch);
        } catch (Exception e) {
            throw new IllegalStateException("the driver did not take the rows: " + e.getMessage(), e);
        }
    }

    @Override
    public DriverPlugin driverPlugin() {
        return new DriverPlugin() {
            @Override
            public Object receive(Object batch) {
                return requireNonNull(inDriver).take((Batch) batch);
            }
        };
    }

    @Override
    public ExecutorPlugin executorPlugin() {
        return new ExecutorPlugin() {
            @Override
            public void init(PluginContext context, Map<String, String> settings) {
                inExecutor = context;
            }
        };
    }
}
