package dev.relation.bulk.read.source;

import com.google.common.collect.AbstractIterator;
import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.table.Header;
import dev.relation.bulk.read.table.Row;
import dev.relation.bulk.read.table.Table;
import dev.relation.bulk.stage.BulkException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The result of a query as rows of text, in which NULL is empty. */
final class ResultRows extends AbstractIterator<Row> {
    private static final int ROWS_PER_STEP = 1000;

    private final ResultSet result;
    private final Progress.Task task;
    private final Function<SQLException, BulkException> failure;
    private final Header header;
    private final boolean[] inUtc;
    private long number;

    /** The values of {@code utcTypes} are times in UTC whose text does not say so. */
    ResultRows(
            ResultSet result, Set<String> utcTypes, Progress.Task task, Function<SQLException, BulkException> failure)
            throws SQLException {
        this.result = result;
        this.task = task;
        this.failure = failure;
        var columns = result.getMetaData();
        var names = new ArrayList<String>();
        inUtc = new boolean[columns.getColumnCount()];
        for (int column = 0; column < inUtc.length; column++) {
            names.add(columns.getColumnLabel(column + 1));
            inUtc[column] = utcTypes.contains(columns.getColumnTypeName(column + 1));
        }
        header = new Header(names);
    }

    long count() {
        return number;
    }

    Table asTable(String format) {
        return new Table(format, header, false, this);
    }

    @Override
    protected @Nullable Row computeNext() {
        try {
            if (!result.next()) {
                return endOfData();
            }
            var cells = new ArrayList<String>(inUtc.length);
            for (int column = 0; column < inUtc.length; column++) {
                String value = result.getString(column + 1);
                cells.add(value == null ? "" : inUtc[column] ? value + "Z" : value.strip());
            }
            if (++number % ROWS_PER_STEP == 0) {
                task.advance(ROWS_PER_STEP);
            }
            return new Row(number, cells);
        } catch (SQLException e) {
            throw failure.apply(e);
        }
    }
}
