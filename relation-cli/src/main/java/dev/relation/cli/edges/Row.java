package dev.relation.cli.edges;

import java.util.List;

/** A row that is not blank. The cells of a comment are its words. */
record Row(long line, List<String> cells, boolean comment) {
    int width() {
        return cells.size();
    }

    long ids() {
        return cells.stream().filter(UserIds::isId).count();
    }
}
