package dev.relation.analytics.driver;

import dev.relation.analytics.job.Follows;
import dev.relation.analytics.job.Outcome;
import dev.relation.analytics.request.Exchange;
import dev.relation.analytics.request.Report;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** Runs a job between files that only the driver can see, so the executors need share no disk with it. */
final class StagedAnalysis {
    private static final int FOLLOW_BYTES = 2 * Long.BYTES;

    private StagedAnalysis() {}

    static Report run(JavaSparkContext spark, Exchange.Analyze work, Exchange exchange) throws IOException {
        Outcome outcome = Outcome.of(work.analysis(), read(spark, exchange.follows(), work.follows()));
        if (work.wantsRows()) {
            write(outcome.rows(), exchange.rows());
        }
        return outcome.report();
    }

    /** Each partition is a broadcast of its own: only an executor that needs it fetches it, and the driver can spill it. */
    private static Follows read(JavaSparkContext spark, Path file, long count) throws IOException {
        int partitions = Follows.partitions(count, spark.defaultParallelism());
        int bytesEach = Math.toIntExact((count / partitions + 1) * FOLLOW_BYTES);
        var parts = new ArrayList<Broadcast<byte[]>>();
        try (InputStream in = Files.newInputStream(file)) {
            for (int i = 0; i < partitions; i++) {
                parts.add(spark.broadcast(in.readNBytes(bytesEach)));
            }
        }
        List<Integer> numbers = IntStream.range(0, partitions).boxed().toList();
        return new Follows(
                spark.parallelize(numbers, partitions)
                        .flatMapToPair(number -> pairs(parts.get(number).value())),
                count);
    }

    private static Iterator<Tuple2<Long, Long>> pairs(byte[] part) {
        var ids = ByteBuffer.wrap(part).asLongBuffer();
        return IntStream.range(0, part.length / FOLLOW_BYTES)
                .mapToObj(i -> new Tuple2<>(ids.get(2 * i), ids.get(2 * i + 1)))
                .iterator();
    }

    /** The driver holds one partition at a time. */
    private static void write(JavaRDD<Number[]> rows, Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            Iterator<String> parts = rows.mapPartitions(StagedAnalysis::csv).toLocalIterator();
            while (parts.hasNext()) {
                out.write(parts.next());
            }
        }
    }

    private static Iterator<String> csv(Iterator<Number[]> rows) {
        var text = new StringBuilder();
        rows.forEachRemaining(row -> {
            for (int i = 0; i < row.length; i++) {
                text.append(row[i]).append(i + 1 < row.length ? ',' : '\n');
            }
        });
        return List.of(text.toString()).iterator();
    }
}
