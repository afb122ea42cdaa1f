package dev.relation.analytics.driver;

import static org.apache.spark.sql.functions.col;

import dev.relation.analytics.job.Follows;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Tables on a cluster's storage: CSV with a header if the name says so, and otherwise Parquet. */
public final class Tables {
    private Tables() {}

    /** Reads an export, or any table with two columns of ids. If it has a column {@code kind}, only follows count. */
    public static Follows follows(SparkSession spark, String path, String from, String to) {
        Dataset<Row> rows =
                spark.read().format(format(path)).option("header", true).load(path);
        if (Stream.of(rows.columns()).anyMatch("kind"::equalsIgnoreCase)) {
            rows = rows.where(col("kind").equalTo("follow"));
        }
        // Through text, since a cast would take 1.5 for 1.
        JavaPairRDD<Long, Long> pairs = rows.select(col(from).cast("string"), col(to).cast("string"))
                .javaRDD()
                .mapToPair(row -> new Tuple2<>(id(row.getString(0)), id(row.getString(1))))
                .filter(pair -> !pair._1().equals(pair._2()))
                .distinct(Follows.partitions(rows.count(), spark.sparkContext().defaultParallelism()))
                .persist(StorageLevel.DISK_ONLY());
        return new Follows(pairs, pairs.count());
    }

    static boolean exists(SparkSession spark, String path) throws IOException {
        var place = new Path(path);
        return place.getFileSystem(spark.sparkContext().hadoopConfiguration()).exists(place);
    }

    static void save(Dataset<Row> rows, String path) {
        rows.write()
                .mode(SaveMode.ErrorIfExists)
                .format(format(path))
                .option("header", true)
                .save(path);
    }

    private static String format(String path) {
        return path.matches(".*\\.csv(\\.gz)?/?") ? "csv" : "parquet";
    }

    private static long id(@Nullable String text) {
        long id;
        try {
            id = text == null ? -1 : Long.parseLong(text);
        } catch (NumberFormatException e) {
            id = -1;
        }
        if (id < 0) {
            throw new IllegalArgumentException("a user id is a whole number from 0 to 2^63-1, not " + text);
        }
        return id;
    }
}
