package dev.relation.analytics;

import dev.relation.analytics.driver.Sparks;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;

/** One Spark for all the tests, which ends with their JVM. */
public final class SharedSpark {
    public static final JavaSparkContext SPARK =
            Sparks.start(Map.of("spark.master", "local[2]", "spark.ui.enabled", "false"));

    private SharedSpark() {}
}
