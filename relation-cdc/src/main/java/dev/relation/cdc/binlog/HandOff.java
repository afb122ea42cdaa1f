package dev.relation.cdc.binlog;

import static java.util.Objects.requireNonNull;

import io.debezium.connector.base.QueueProvider;
import io.debezium.pipeline.DataChangeEvent;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Debezium's queue, replaced by a call on the thread that reads the binlog. The stock queue is polled, which costs
 * either lag or idle CPU, and the engine then sends each record through a thread pool. Debezium creates this.
 */
public final class HandOff implements QueueProvider<DataChangeEvent> {
    static final String NAME = "hand-off";

    private @Nullable Engine engine;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void configure(Map<String, ?> settings) {
        engine = Engine.named(String.valueOf(settings.get(Settings.NAME)));
    }

    @Override
    public void enqueue(DataChangeEvent event) {
        requireNonNull(engine).receive(event.getRecord());
    }

    @Override
    public DataChangeEvent poll() {
        throw new IllegalStateException("The queue is always empty");
    }

    @Override
    public int size() {
        return 0;
    }
}
