package dev.relation.core.write;

/**
 * What became of the items of an import.
 *
 * @param duplicates repeated, or there already
 * @param skipped overruled by what was done here
 */
public record Imported(long imported, long duplicates, long selfLoops, long skipped) {
    public static final Imported NOTHING = new Imported(0, 0, 0, 0);

    public Imported plus(Imported other) {
        return new Imported(
                imported + other.imported,
                duplicates + other.duplicates,
                selfLoops + other.selfLoops,
                skipped + other.skipped);
    }
}
