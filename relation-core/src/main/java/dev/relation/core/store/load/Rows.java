package dev.relation.core.store.load;

import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.write.rule.Change;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;

/** Some rows of one part, all of them valid. */
public final class Rows {
    public static final int MAX_BYTES = 8 << 20;

    private final Part part;
    private final LongBuffer cells;

    /** Each number is eight bytes, the most significant first. */
    public Rows(Part part, byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new RefusedException(Refusal.TOO_LARGE, "One call loads at most " + MAX_BYTES + " bytes");
        }
        if (bytes.length % (part.width() * Long.BYTES) != 0) {
            throw RefusedException.invalid("body", "must be rows of " + part.width() + " numbers of eight bytes");
        }
        this.part = part;
        cells = ByteBuffer.wrap(bytes).asLongBuffer();
        long latest = Change.Import.latestTime();
        for (int row = 0; row < size(); row++) {
            boolean fits = part == Part.USERS
                    ? get(row, 3) == 0 || get(row, 3) == 1
                    : get(row, 0) != get(row, 1) && get(row, 2) <= latest;
            if (!fits || get(row, 0) < 0 || get(row, 1) < 0 || get(row, 2) < 0) {
                throw RefusedException.invalid("body", "has an impossible value in row " + (row + 1));
            }
        }
    }

    public Part part() {
        return part;
    }

    public int size() {
        return cells.limit() / part.width();
    }

    public long get(int row, int column) {
        return cells.get(row * part.width() + column);
    }
}
