package dev.relation.match.graph;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;
import java.nio.file.Path;

/** Records in a memory-mapped file: where each begins and where the last ends, and then the records end to end. */
public final class GraphFile implements Records {
    private static final ValueLayout.OfLong PLACE = ValueLayout.JAVA_LONG.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfInt ENTRY = ValueLayout.JAVA_INT.withOrder(ByteOrder.LITTLE_ENDIAN);

    private final Arena arena = Arena.ofShared();
    private final MemorySegment bytes;

    public GraphFile(Path file) {
        try (var channel = FileChannel.open(file)) {
            bytes = channel.map(MapMode.READ_ONLY, 0, channel.size(), arena);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot open " + file + ": " + e, e);
        }
    }

    static void write(Path file, int[][] records) {
        long[] places = new long[records.length + 1];
        places[0] = (long) Long.BYTES * places.length;
        for (int user = 0; user < records.length; user++) {
            places[user + 1] = places[user] + (long) Integer.BYTES * records[user].length;
        }
        try (var channel = FileChannel.open(file, CREATE_NEW, READ, WRITE);
                var arena = Arena.ofConfined()) {
            // A full disk would show only as a fault in the mapping.
            if (Files.getFileStore(file).getUsableSpace() < places[records.length]) {
                throw new IOException("no room for " + places[records.length] + " bytes");
            }
            MemorySegment bytes = channel.map(MapMode.READ_WRITE, 0, places[records.length], arena);
            MemorySegment.copy(places, 0, bytes, PLACE, 0, places.length);
            for (int user = 0; user < records.length; user++) {
                MemorySegment.copy(records[user], 0, bytes, ENTRY, places[user], records[user].length);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write " + file + ": " + e, e);
        }
    }

    @Override
    public int users() {
        return (int) (bytes.get(PLACE, 0) / Long.BYTES) - 1;
    }

    @Override
    public long bytes() {
        return bytes.byteSize();
    }

    @Override
    public int[] of(int user) {
        long start = bytes.getAtIndex(PLACE, user);
        int[] record = new int[(int) ((bytes.getAtIndex(PLACE, user + 1L) - start) / Integer.BYTES)];
        MemorySegment.copy(bytes, ENTRY, start, record, 0, record.length);
        return record;
    }

    @Override
    public void close() {
        arena.close();
    }
}
