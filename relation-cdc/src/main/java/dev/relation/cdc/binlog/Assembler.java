package dev.relation.cdc.binlog;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multiset;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.PersonChange;
import dev.relation.core.lane.Position;
import io.debezium.relational.TableId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Puts Debezium's records together into whole transactions. */
final class Assembler {
    private static final Pattern RENAME = Pattern.compile("\\s*RENAME\\s", Pattern.CASE_INSENSITIVE);

    private final String schemaTopic;
    private final String transactionTopic;
    private final Consumer<Transaction> sink;
    private List<String> schema;
    private String lastDefinition = "";

    private final List<EdgeChange> changes = new ArrayList<>();
    private final List<PersonChange> people = new ArrayList<>();
    private final Multiset<Side> rows = EnumMultiset.create(Side.class);
    private final Map<Integer, Optional<Mark>> mirrored = new HashMap<>();
    private final Set<Side> lost = EnumSet.noneOf(Side.class);
    private long heartbeat;

    /** Whether the transaction brings rows from another shard, which are no changes. */
    private boolean isArrival;

    Assembler(String topicPrefix, List<String> schema, Consumer<Transaction> sink) {
        this.schemaTopic = topicPrefix;
        this.transactionTopic = topicPrefix + ".transaction";
        this.schema = schema;
        this.sink = sink;
    }

    void accept(SourceRecord record) {
        Struct value = (Struct) record.value();
        if (record.topic().equals(transactionTopic)) {
            if (value.getString("status").equals("END")) {
                end(record, value.getString("id"));
            } else {
                checkState(rows.isEmpty(), "a transaction wrote edges and did not end");
            }
        } else if (record.topic().equals(schemaTopic)) {
            define(record, value);
        } else if (value.schema().field("op") != null) {
            write(record, value);
        }
    }

    private void write(SourceRecord record, Struct value) {
        Struct source = value.getStruct("source");
        String table = source.getString("table");
        Struct before = value.getStruct("before");
        Struct after = value.getStruct("after");
        if (value.getString("op").equals("t")) {
            empty(table);
            end(record, source.getString("gtid"));
        } else if (table.equals("mirror_position")) {
            relay(before, after);
        } else if (after != null && !isArrival) {
            switch (table) {
                case "arrival" -> isArrival = true;
                case "following" -> keep(Side.OUT, () -> changes.add(Rows.change(Side.OUT, before, after)));
                case "follower" -> keep(Side.IN, () -> changes.add(Rows.change(Side.IN, before, after)));
                case "person" -> keep(Side.OUT, () -> people.add(Rows.person(before, after)));
                case "heartbeat" -> heartbeat = Math.max(heartbeat, Rows.number(after, "beat_at"));
                default -> throw new IllegalArgumentException("No lane reads " + table);
            }
        }
    }

    private void keep(Side side, Runnable add) {
        if (rows.add(side, 1) < Transaction.MAX_ROWS) {
            add.run();
        } else {
            lost.add(side);
        }
    }

    private void relay(@Nullable Struct before, @Nullable Struct after) {
        if (before != null) {
            mirrored.put((int) Rows.number(before, "source"), Optional.empty());
        }
        if (after != null) {
            mirrored.put(
                    (int) Rows.number(after, "source"),
                    Position.parse(after.getString("position")) instanceof Position.Streaming streaming
                            ? Optional.of(streaming.mark())
                            : Optional.empty());
        }
    }

    /** A statement that defines tables is a transaction of its own, and has no END. */
    private void define(SourceRecord record, Struct value) {
        String statement = value.getString("ddl");
        if (RENAME.matcher(statement).lookingAt()) {
            throw new UnreadableException("another table has taken the place of one that the lanes read", null);
        }
        List<Struct> tables = value.getArray("tableChanges");
        if (tables.isEmpty()) {
            return;
        }
        String id = value.getStruct("source").getString("gtid");
        // A statement that names several tables comes once for each.
        if (!lastDefinition.equals(id + statement)) {
            lastDefinition = id + statement;
            schema = ImmutableList.<String>builder()
                    .addAll(schema)
                    .add(statement)
                    .build();
        }
        if (tables.getFirst().getString("type").equals("DROP")) {
            empty(TableId.parse(tables.getFirst().getString("id")).table());
        }
        end(record, id);
    }

    private void empty(String table) {
        if (!table.equals("heartbeat") && !table.equals("arrival")) {
            lost.add(table.equals("following") || table.equals("person") ? Side.OUT : Side.IN);
        }
    }

    private void end(SourceRecord record, String id) {
        // The record's own set stops just short of its transaction.
        String gtids = record.sourceOffset().get("gtids") + "," + id;
        sink.accept(new Transaction(
                id,
                gtids,
                schema,
                List.copyOf(changes),
                List.copyOf(people),
                heartbeat,
                Map.copyOf(mirrored),
                Set.copyOf(lost)));
        changes.clear();
        people.clear();
        rows.clear();
        mirrored.clear();
        lost.clear();
        heartbeat = 0;
        isArrival = false;
    }
}
