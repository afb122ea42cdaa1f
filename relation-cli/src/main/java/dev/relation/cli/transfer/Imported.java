package dev.relation.cli.transfer;

/** What the service did with what it was sent. */
record Imported(long imported, long duplicates, long selfLoops, long skipped) {
    static final Imported NONE = new Imported(0, 0, 0, 0);

    Imported plus(Imported more) {
        return new Imported(
                imported + more.imported,
                duplicates + more.duplicates,
                selfLoops + more.selfLoops,
                skipped + more.skipped);
    }
}
