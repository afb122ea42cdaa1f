package dev.relation.bulk.read.source;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** Unpacks zstd. The library's own stream ends without a word where a frame other than the first is cut short. */
final class ZstdStream extends InputStream {
    private static final int BUFFER = 1 << 17;

    private final ZstdDecompressCtx decoder = new ZstdDecompressCtx();
    private final ByteBuffer packed = ByteBuffer.allocateDirect(BUFFER).flip();
    private final ByteBuffer unpacked = ByteBuffer.allocateDirect(BUFFER).flip();
    private final InputStream source;
    private boolean frameIsWhole;

    ZstdStream(InputStream source) {
        this.source = source;
    }

    @Override
    public int read() throws IOException {
        return fill() ? Byte.toUnsignedInt(unpacked.get()) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, unpacked.remaining());
        unpacked.get(into, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        decoder.close();
        source.close();
    }

    private boolean fill() throws IOException {
        while (!unpacked.hasRemaining()) {
            if (!packed.hasRemaining()) {
                packed.clear().put(source.readNBytes(BUFFER)).flip();
            }
            boolean atEnd = !packed.hasRemaining();
            if (atEnd && frameIsWhole) {
                return false;
            }
            try {
                frameIsWhole = decoder.decompressDirectByteBufferStream(unpacked.clear(), packed);
            } catch (ZstdException e) {
                throw new IOException(e.getMessage(), e);
            }
            if (!unpacked.flip().hasRemaining() && atEnd && !frameIsWhole) {
                throw new EOFException();
            }
        }
        return true;
    }
}
