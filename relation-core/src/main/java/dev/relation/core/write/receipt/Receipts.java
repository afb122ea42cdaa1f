package dev.relation.core.write.receipt;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.relation.core.refusal.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Which messages of one log a shard has decided, and how. It is saved in the transaction that decides them, so a
 * message counts once, whoever delivers it and however late.
 */
public final class Receipts {
    private static final String APPLIED = "";

    private final long log;

    /** By offset, the name of the refusal or else {@link #APPLIED}. Those below the floor are left out. */
    private final SortedMap<Long, String> decided = new TreeMap<>();

    private long floor;
    private long highest = -1;
    private long latestTime;

    public Receipts(long log) {
        this.log = log;
    }

    /** Reads what {@link #encode} wrote. No text is no receipts. */
    public static Receipts parse(long log, String text) {
        var receipts = new Receipts(log);
        if (!text.isEmpty()) {
            List<String> fields = Splitter.on(';').splitToList(text);
            receipts.floor = Long.parseLong(fields.get(0));
            receipts.highest = Long.parseLong(fields.get(1));
            receipts.latestTime = Long.parseLong(fields.get(2));
            for (String entry : Splitter.on(',').omitEmptyStrings().split(fields.get(3))) {
                int sign = entry.indexOf('=');
                receipts.decided.put(Long.parseLong(entry, 0, sign, 10), entry.substring(sign + 1));
            }
        }
        return receipts;
    }

    public String encode() {
        return floor + ";" + highest + ";" + latestTime + ";"
                + Joiner.on(',').withKeyValueSeparator('=').join(decided);
    }

    public long log() {
        return log;
    }

    /** Notes the message, and says whether it is new. It then counts as applied, unless it is {@linkplain #refuse refused}. */
    public boolean admit(Message message) {
        Delivery delivery = message.delivery();
        long reused = delivery.firstAfter(latestTime);
        if (reused <= highest) {
            // A known offset at a later time: the log was wiped or set back, and is giving out its offsets again.
            forgetFrom(reused);
        }
        raise(delivery.first(), delivery.last(), delivery.latestTime());
        return message.offset() >= floor && decided.putIfAbsent(message.offset(), APPLIED) == null;
    }

    public void refuse(Message message, Refusal refusal) {
        decided.put(message.offset(), refusal.name());
    }

    /** Why a message was refused, if whoever delivered it may have died before reporting that. */
    public Optional<Refusal> refusalOf(Message message) {
        return Optional.ofNullable(decided.get(message.offset()))
                .filter(name -> !name.equals(APPLIED))
                .map(Refusal::valueOf);
    }

    /** Adds the receipts of a shard that hands over its users. */
    public void inherit(Receipts other) {
        if (other.isOfLaterLogThan(this)) {
            forgetFrom(0);
        }
        if (!isOfLaterLogThan(other)) {
            decided.putAll(other.decided);
            raise(other.floor, other.highest, other.latestTime);
        }
    }

    private boolean isOfLaterLogThan(Receipts other) {
        return latestTime > other.latestTime && highest < other.highest;
    }

    private void forgetFrom(long offset) {
        floor = Math.min(floor, offset);
        highest = offset - 1;
        decided.tailMap(offset).clear();
    }

    private void raise(long first, long last, long time) {
        floor = Math.max(floor, first);
        highest = Math.max(highest, last);
        latestTime = Math.max(latestTime, time);
        decided.headMap(floor).clear();
    }
}
