package dev.relation.bulk.read.source;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.relation.bulk.read.source.Banner.Style;
import dev.relation.bulk.read.table.Header;
import dev.relation.bulk.read.table.ReadOptions;
import dev.relation.bulk.read.table.Row;
import dev.relation.bulk.read.table.Table;
import dev.relation.bulk.read.table.UserIds;
import dev.relation.bulk.stage.BulkException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over CSV or an edge list, which tells titles from headers from data. */
final class DelimitedText {
    private final Text text;
    private final Source.Context context;
    private final ReadOptions options;
    private final Lines lines;
    private final Banner banner;

    /** That of the first good row. */
    private int width = Integer.MAX_VALUE;

    private @Nullable Header nextHeader;
    private long rows;

    DelimitedText(Text text, Source.Context context) {
        this.text = text;
        this.context = context;
        options = context.options();
        lines = new Lines(text);
        banner = Banner.of(text.head(), !options.columns().isEmpty());
    }

    void read(Consumer<Table> tables) {
        long declared = banner.style() == Style.MATRIX_MARKET ? readMatrixSize() : banner.rows();
        String format = switch (banner.style()) {
            case MATRIX_MARKET -> "Matrix Market";
            case KONECT -> "KONECT";
            case PLAIN -> lines.format();
        };
        Iterator<Line> body = Iterators.concat(readPreamble().iterator(), lines);
        while (nextHeader != null) {
            Header header = nextHeader;
            nextHeader = null;
            tables.accept(new Table(format, header, banner.symmetric(), rowsUnder(header, body)));
        }
        checkLength(declared);
    }

    private long readMatrixSize() {
        Line size = Iterators.find(lines, line -> !line.comment(), null);
        if (size == null || size.row().width() != 3 || ids(size.row()) != 3) {
            throw new BulkException("its Matrix Market banner is not followed by its rows, columns and entries");
        }
        return UserIds.parse(size.row().cell(2));
    }

    /** Finds the header, and gives what lies below it, up to the first good row. Text above it is a title. */
    private List<Line> readPreamble() {
        var preamble = new ArrayList<Line>();
        boolean found = false;
        while (!found && lines.hasNext() && preamble.size() < Table.SAMPLE_ROWS) {
            Line line = lines.next();
            preamble.add(line);
            found = isData(line) && ids(line.row()) >= options.ids();
        }
        if (found) {
            width = preamble.getLast().row().width();
        }
        // Without a good row to go by, any row of names would pass for a header.
        Optional<Line> header = Stream.<Predicate<Line>>of(
                        this::settlesColumns,
                        line -> mayBeHeader(line) && header(line).speaksOfUsers(),
                        this::mayBeHeader)
                .limit(found ? 3 : 1)
                .flatMap(test -> preamble.reversed().stream().filter(test))
                .findFirst();
        nextHeader = header.map(this::header).orElse(banner.header());
        if (header.isPresent()) {
            return preamble.subList(preamble.indexOf(header.get()) + 1, preamble.size());
        }
        List<Line> written = preamble.stream().filter(line -> !line.comment()).toList();
        if (!found && !written.isEmpty()) {
            Row last = written.getLast().row();
            throw new BulkException(("no row up to line %d has %s, and that line has '%s'. Ids are digits only: if"
                            + " these are names, map them to numbers first")
                    .formatted(last.line(), options.ids() == 1 ? "a user id" : "two user ids", last.excerpt()));
        }
        return written.stream().filter(this::isData).toList();
    }

    /** Ends at the next header, which may differ where files were joined. */
    private Iterator<Row> rowsUnder(Header header, Iterator<Line> body) {
        return new AbstractIterator<>() {
            @Override
            protected @Nullable Row computeNext() {
                while (body.hasNext()) {
                    Line line = body.next();
                    if (isData(line) || !(line.comment() || isHeaderAgain(line, header))) {
                        rows++;
                        return line.row();
                    }
                    if (!line.comment() || settlesColumns(line)) {
                        nextHeader = header(line);
                        break;
                    }
                }
                return endOfData();
            }
        };
    }

    /** A comment's count outlives the cutting of a sample, so alone it proves nothing. */
    private void checkLength(long declared) {
        String mismatch = "it declares %,d rows and has %,d".formatted(declared, rows);
        boolean isBinding = banner.style() == Style.MATRIX_MARKET;
        if (rows < declared && (isBinding || text.stopsInMidLine())) {
            throw new BulkException("it is truncated: " + mismatch);
        } else if (rows > declared && isBinding) {
            throw new BulkException(mismatch);
        } else if (rows < declared) {
            context.progress().say("Warning: " + mismatch + ". Unless it is a sample, it is truncated");
        }
    }

    private boolean isHeaderAgain(Line line, Header current) {
        return settlesColumns(line)
                || line.row().cells().equals(current.names())
                || (mayBeHeader(line) && header(line).speaksOfDirection());
    }

    private boolean settlesColumns(Line line) {
        if (isData(line) || isProse(line)) {
            return false;
        }
        Header header = header(line);
        return header.givesDirection()
                || (!line.comment()
                        && (header.hasAny(options.columns()) || (options.ids() == 1 && header.speaksOfUsers())));
    }

    private boolean mayBeHeader(Line line) {
        if (isData(line) || names(line).stream().filter(cell -> !cell.isEmpty()).count() < 2) {
            return false;
        }
        Header header = header(line);
        if (isProse(line)) {
            var words = new Header(line.row().cells());
            return !line.comment() && words.givesDirection() && words.isMostlyKnown();
        }
        return header.speaksOfDirection()
                || (!line.comment() && (!lines.areSpaced() || line.row().width() == width));
    }

    /** The places of prose mean nothing, so all of it is one name. */
    private Header header(Line line) {
        return new Header(isProse(line) ? List.of(String.join(" ", names(line))) : names(line));
    }

    /** Without a label in front, as in "Columns: from to". */
    private List<String> names(Line line) {
        List<String> cells = line.row().cells();
        boolean isLabelled = cells.getFirst().endsWith(":");
        boolean markStandsApart = line.comment() && cells.getFirst().isEmpty() && cells.size() > width;
        return isLabelled || markStandsApart ? cells.subList(1, cells.size()) : cells;
    }

    /** More words than the data has columns. */
    private boolean isProse(Line line) {
        return (line.comment() || lines.areSpaced()) && names(line).size() > width;
    }

    /** Whether the line is meant as a row, good or bad. Among words, one number does not show that unless it leads. */
    private boolean isData(Line line) {
        Row row = line.row();
        if (line.comment()) {
            return false;
        }
        if (UserIds.isId(row.cell(0))) {
            return true;
        }
        return lines.areSpaced()
                ? UserIds.isId(row.cell(1)) && UserIds.isId(row.cell(2))
                : UserIds.isId(row.cell(1)) || ids(row) > 0;
    }

    private static long ids(Row row) {
        return row.cells().stream().filter(UserIds::isId).count();
    }
}
