package dev.relation.bench.intake;

import dev.relation.bench.report.Figures;
import dev.relation.bench.report.Result;
import dev.relation.bench.report.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The rate of an earlier run on another graph. */
public record Growth(int follows, double perSecond) {
    /** Reads the JSON of that run, which must have had the same settings. */
    public static Growth from(Path file, Map<String, Object> settings) {
        JsonNode report;
        try {
            report = JsonMapper.shared().readTree(file);
        } catch (JacksonException e) {
            throw new IllegalArgumentException("could not read " + file + ": " + e.getOriginalMessage(), e);
        }
        JsonNode rate = report.at("/results/0/throughput/0/perSecond");
        JsonNode wanted = JsonMapper.shared().valueToTree(settings);
        if (!rate.isNumber() || !report.path("settings").equals(wanted)) {
            throw new IllegalArgumentException(file + " is not the JSON of a finished intake with " + wanted);
        }
        return new Growth(report.path("follows").asInt(0), rate.asDouble());
    }

    public Result to(Result intake) {
        return new Result(
                "growth",
                "That rate, against the %,.0f a second on %,d follows".formatted(perSecond, follows),
                Target.atLeast(0.7),
                Figures.ofLatency(intake.figures().throughput().getFirst().perSecond() / perSecond, List.of()),
                null);
    }
}
