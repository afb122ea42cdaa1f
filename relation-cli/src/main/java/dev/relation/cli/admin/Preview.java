package dev.relation.cli.admin;

import dev.relation.cli.edges.Edge;
import dev.relation.cli.shell.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What an import would send. Only the service can tell which of it is there already. */
final class Preview implements Consumer<Edge> {
    private static final int EXAMPLES = 3;

    record Result(long follows, long selfLoops, long rejected, List<String> examples) {}

    private final List<String> examples = new ArrayList<>();
    private long follows;
    private long selfLoops;

    @Override
    public void accept(Edge edge) {
        if (edge.isSelfLoop()) {
            selfLoops++;
        } else if (++follows <= EXAMPLES) {
            examples.add(edge.from() + " follows " + edge.to());
        }
    }

    void print(Shell shell, long rejected) {
        shell.result(
                new Result(follows, selfLoops, rejected, examples),
                "Would send %,d follows (self-loops: %,d; rejected rows: %,d).%n%s"
                        .formatted(
                                follows,
                                selfLoops,
                                rejected,
                                String.join("\n", examples).indent(2)));
    }
}
