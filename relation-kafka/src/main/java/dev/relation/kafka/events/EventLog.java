package dev.relation.kafka.events;

import static java.util.stream.Collectors.groupingBy;

import dev.relation.core.edge.Side;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.reconcile.Outlet;
import dev.relation.core.shard.Layout;
import dev.relation.core.store.Tables;
import dev.relation.core.store.search.People;
import dev.relation.kafka.broker.Broker;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The topic of events. A log cannot be mended in place, so its rebuild is a reset and then a snapshot. */
public final class EventLog implements Outlet, AutoCloseable {
    private final Broker broker;
    private final Tables tables;
    private final People people;
    private final Counter published;
    private final Map<Integer, Publisher> publishers = new ConcurrentHashMap<>();

    public EventLog(Broker broker, Tables tables, People people, MeterRegistry meters) {
        this.broker = broker;
        this.tables = tables;
        this.people = people;
        published = Counter.builder("relation.events")
                .description("Events published to Kafka")
                .register(meters);
    }

    @Override
    public Copy copy() {
        return Copy.KAFKA;
    }

    @Override
    public Replica replica(int source) {
        return publisher(source);
    }

    @Override
    public void rebuild(int source, Position.Rebuilding marker, Layout layout) {
        Publisher publisher = publisher(source);
        var snapshot = new Event.Snapshot(marker.attempt(), System.currentTimeMillis());
        publisher.publish(
                marker,
                partitions ->
                        layout.slots(source).boxed().collect(groupingBy(slot -> slot % partitions)).values().stream()
                                .map(snapshot::reset));
        people.erased(source, layout)
                .forEach(users -> publisher.publish(marker, _ -> users.stream().map(snapshot::erased)));
        tables.table(Side.OUT, List.of(source))
                .walk()
                .forEach(edges -> publisher.publish(marker, _ -> edges.stream().flatMap(snapshot::of)));
    }

    @Override
    public void close() {
        publishers.values().forEach(Publisher::close);
    }

    private Publisher publisher(int source) {
        return publishers.computeIfAbsent(source, _ -> new Publisher(broker, source, published));
    }
}
