package dev.relation.cli.admin;

import dev.relation.cli.edges.Edge;
import dev.relation.cli.shell.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Sends follows to the service a batch at a time, which is all of them that it holds. */
final class Upload implements Consumer<Edge> {
    private static final int BATCH = 5_000;
    private static final int REPORT_EVERY = 10 * BATCH;

    private final Shell shell;
    private final AdminClient service;
    private final List<Edge> batch = new ArrayList<>(BATCH);
    private Imported total = Imported.NONE;

    Upload(Shell shell, AdminClient service) {
        this.shell = shell;
        this.service = service;
    }

    @Override
    public void accept(Edge edge) {
        batch.add(edge);
        if (batch.size() == BATCH && flush().sent() % REPORT_EVERY == 0) {
            shell.progress("Sent %,d follows".formatted(total.sent()));
        }
    }

    /** Sends what is waiting, and gives the totals so far. */
    Imported flush() {
        if (!batch.isEmpty()) {
            total = total.plus(service.importFollows(batch));
            batch.clear();
        }
        return total;
    }
}
