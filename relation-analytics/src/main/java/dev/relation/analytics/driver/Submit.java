package dev.relation.analytics.driver;

import dev.relation.analytics.job.Outcome;
import dev.relation.analytics.request.Analysis;
import dev.relation.analytics.request.Job;
import dev.relation.analytics.request.Report;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The program for spark-submit. Its executors read and write the cluster's own storage. */
public record Submit(
        Analysis analysis,
        String input,
        List<String> columns,
        @Nullable String out) {
    private static final String USAGE =
            "JOB INPUT [--columns FROM,TO] [--out FOLDER] [--top N] [--iterations N] [--damping D] [--from ID]";

    public static void main(String[] arguments) throws IOException {
        Submit submit;
        try {
            submit = parse(arguments);
        } catch (IllegalArgumentException wrong) {
            System.err.println("relation: " + wrong.getMessage() + "\nArguments: " + USAGE);
            System.exit(2);
            return;
        }
        try (JavaSparkContext context = Sparks.start(Map.of())) {
            var spark = SparkSession.builder().config(context.getConf()).getOrCreate();
            System.out.print(submit.run(spark).text());
        } catch (FileAlreadyExistsException refused) {
            System.err.println("relation: " + refused.getMessage());
            System.exit(1);
        }
    }

    static Submit parse(String... arguments) {
        if (arguments.length < 2 || arguments.length % 2 != 0) {
            throw new IllegalArgumentException("name a job and an input, and give each option a value");
        }
        var options = new HashMap<String, String>();
        for (int i = 2; i < arguments.length; i += 2) {
            options.put(arguments[i], arguments[i + 1]);
        }
        var analysis = new Analysis(
                Job.named(arguments[0]),
                Objects.requireNonNullElse(number(options, "--top", Integer::valueOf), Analysis.DEFAULT_TOP),
                number(options, "--iterations", Integer::valueOf),
                number(options, "--damping", Double::valueOf),
                number(options, "--from", Long::valueOf));
        List<String> columns = List.of(Objects.requireNonNullElse(options.remove("--columns"), "user_id,other_id")
                .split(",", -1));
        if (columns.size() != 2) {
            throw new IllegalArgumentException("--columns takes two names, with a comma between them");
        }
        String out = options.remove("--out");
        if (!options.isEmpty()) {
            throw new IllegalArgumentException("unknown options: " + String.join(", ", options.keySet()));
        }
        return new Submit(analysis, arguments[1], columns, out);
    }

    Report run(SparkSession spark) throws IOException {
        if (out != null && Tables.exists(spark, out)) {
            throw new FileAlreadyExistsException(out + " exists already: move it, or name another folder");
        }
        Outcome outcome = Outcome.of(analysis, Tables.follows(spark, input, columns.get(0), columns.get(1)));
        if (out != null) {
            var rows = outcome.rows().map(row -> RowFactory.create((Object[]) row));
            Tables.save(
                    spark.createDataFrame(
                            rows, StructType.fromDDL(analysis.job().columns())),
                    out);
        }
        return outcome.report();
    }

    private static <T> @Nullable T number(Map<String, String> options, String name, Function<String, T> parser) {
        String text = options.remove(name);
        try {
            return text == null ? null : parser.apply(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(name + " takes a number, not '" + text + "'", e);
        }
    }
}
