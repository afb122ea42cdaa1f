package dev.relation.bench.work;

import dev.relation.bench.load.WrongAnswer;
import dev.relation.bench.report.Figures;
import dev.relation.bench.report.Result;
import dev.relation.bench.report.Target;
import org.jspecify.annotations.Nullable;

/** Gives figures, unless it meets a wrong answer. */
@FunctionalInterface
public interface Measurement {
    Figures take() throws InterruptedException;

    /** A wrong answer ends the measurement, and is its result. */
    static Result result(String work, String title, @Nullable Target target, Measurement measurement)
            throws InterruptedException {
        try {
            return new Result(work, title, target, measurement.take(), null);
        } catch (WrongAnswer wrong) {
            return new Result(work, title, target, Figures.NONE, wrong.getMessage());
        }
    }
}
