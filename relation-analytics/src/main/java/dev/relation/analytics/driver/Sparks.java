package dev.relation.analytics.driver;

import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Starts Spark with the settings that suit the jobs, unless the user has chosen otherwise. */
public final class Sparks {
    private static final Map<String, String> DEFAULTS = Map.of(
            "spark.app.name", "relation",
            "spark.serializer", "org.apache.spark.serializer.KryoSerializer",
            "spark.kryoserializer.buffer.max", "1g",
            "spark.cleaner.referenceTracking.cleanCheckpoints", "true");

    private Sparks() {}

    public static JavaSparkContext start(Map<String, String> settings) {
        var conf = new SparkConf();
        settings.forEach(conf::set);
        DEFAULTS.forEach(conf::setIfMissing);
        return new JavaSparkContext(conf);
    }
}
