package dev.relation.bulk.read.source;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import com.google.common.base.CharMatcher;
import dev.relation.bulk.stage.BulkException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** Decoded text, whose first lines can be seen before it is read. */
final class Text extends Reader {
    private static final int HEAD_CHARS = 1 << 16;
    private static final int STRAY_NULS = 2;

    private final Reader decoded;
    private final List<String> head;
    private char last = '\n';

    private Text(Reader decoded, List<String> head) {
        this.decoded = decoded;
        this.head = head;
    }

    static Text of(InputStream bytes) throws IOException {
        var input = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
                .get();
        var decoded = new BufferedReader(
                new InputStreamReader(input, Charset.forName(input.hasBOM() ? input.getBOMCharsetName() : "UTF-8")));
        var buffer = new char[HEAD_CHARS];
        decoded.mark(HEAD_CHARS + 1);
        String head = new String(buffer, 0, IOUtils.read(decoded, buffer));
        decoded.reset();
        // A stray NUL may stand in a note. Archives, and UTF-16 without its mark, have many.
        if (CharMatcher.is('\0').countIn(head) > STRAY_NULS) {
            throw new BulkException("it is not text, Parquet, gzip or zstd. Unpack an archive first, and save a"
                    + " workbook as CSV in UTF-8");
        }
        return new Text(decoded, head.lines().toList());
    }

    List<String> head() {
        return head;
    }

    /** Whether what has been read ends without a line break. */
    boolean stopsInMidLine() {
        return last != '\n' && last != '\r';
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = decoded.read(buffer, offset, length);
        if (count > 0) {
            last = buffer[offset + count - 1];
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        decoded.close();
    }
}
