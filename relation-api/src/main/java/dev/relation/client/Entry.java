package dev.relation.client;

import com.google.protobuf.Timestamp;
import dev.relation.v1.RelationProto;
import java.time.Instant;
import java.util.List;

/**
 * One user in a list.
 *
 * @param since when the present follow, request, block or mute began
 */
public record Entry(long userId, Instant since) {
    static List<Entry> of(List<RelationProto.Entry> entries) {
        return entries.stream()
                .map(entry -> new Entry(entry.getUserId(), time(entry.getSince())))
                .toList();
    }

    static Instant time(Timestamp time) {
        return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
    }
}
