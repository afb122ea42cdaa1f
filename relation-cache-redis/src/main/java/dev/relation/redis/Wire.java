package dev.relation.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.relation.core.edge.Link;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.paging.Entry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Values as the scripts take and give them. Ids and times are big-endian, so their bytes sort as they do. */
final class Wire {
    /** In place of the flags of a pair that is not cached. */
    static final byte UNKNOWN = -1;

    private static final int MEMBER_BYTES = 2 * Long.BYTES;

    private Wire() {}

    static byte[] text(String text) {
        return text.getBytes(US_ASCII);
    }

    static byte[] number(long number) {
        return text(Long.toString(number));
    }

    static byte[] members(List<Entry> entries) {
        ByteBuffer members = ByteBuffer.allocate(MEMBER_BYTES * entries.size());
        for (Entry entry : entries) {
            members.putLong(entry.since()).putLong(entry.userId());
        }
        return members.array();
    }

    static List<Entry> entries(byte[] members) {
        List<Entry> entries = new ArrayList<>(members.length / MEMBER_BYTES);
        for (ByteBuffer rest = ByteBuffer.wrap(members); rest.remaining() >= MEMBER_BYTES; ) {
            long since = rest.getLong();
            entries.add(new Entry(rest.getLong(), since));
        }
        return entries;
    }

    /** The sequence number, the member before and after, what the count gains, and the flags after. */
    static byte[] change(EdgeChange change) {
        Link after = change.after().link();
        return ByteBuffer.allocate(Long.BYTES + 2 * MEMBER_BYTES + 2)
                .putLong(change.sequence())
                .putLong(change.before().since())
                .putLong(change.other())
                .putLong(after.since())
                .putLong(change.other())
                .put((byte) change.countDelta())
                .put(after.flags())
                .array();
    }
}
