package dev.relation.cdc.binlog;

import io.debezium.relational.Tables;
import io.debezium.relational.ddl.DdlParser;
import io.debezium.relational.history.AbstractSchemaHistory;
import io.debezium.relational.history.HistoryRecord;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Gives Debezium the tables as they were where its engine starts. With their present definitions, it would misread the
 * rows from before an ALTER TABLE. Debezium creates this.
 */
public final class StatementHistory extends AbstractSchemaHistory {
    @Override
    public void recover(Map<Map<String, ?>, Map<String, ?>> offsets, Tables tables, DdlParser parser) {
        Engine engine = Engine.named(config.getString(Settings.HISTORY_NAME));
        parser.setCurrentDatabase(engine.database());
        for (String statement : engine.startingSchema()) {
            parser.parse(statement, tables);
        }
    }

    /** Later statements travel with the transactions, and lanes store them. */
    @Override
    protected void storeRecord(HistoryRecord record) {}

    @Override
    protected void recoverRecords(Consumer<HistoryRecord> records) {}

    @Override
    public boolean exists() {
        return true;
    }

    @Override
    public boolean storageExists() {
        return true;
    }
}
