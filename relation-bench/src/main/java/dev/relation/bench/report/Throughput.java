package dev.relation.bench.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What closed-loop rounds achieved together.
 *
 * @param seconds until every copy had caught up
 * @param cpuSeconds by process
 * @param rounds the requests per CPU-second of each round
 */
public record Throughput(
        String name, long requests, double seconds, Map<String, Double> cpuSeconds, List<Double> rounds) {

    public static Throughput ofRound(String name, long requests, double seconds, Map<String, Double> cpuSeconds) {
        return new Throughput(name, requests, seconds, cpuSeconds, List.of(requests / sum(cpuSeconds)));
    }

    public Throughput plus(Throughput other) {
        var cpu = new LinkedHashMap<>(cpuSeconds);
        other.cpuSeconds.forEach((process, used) -> cpu.merge(process, used, Double::sum));
        return new Throughput(
                name,
                requests + other.requests,
                seconds + other.seconds,
                cpu,
                Stream.concat(rounds.stream(), other.rounds.stream()).toList());
    }

    @JsonProperty
    public double perCpuSecond() {
        return requests / sum(cpuSeconds);
    }

    @JsonProperty
    public double perSecond() {
        return requests / seconds;
    }

    private static double sum(Map<String, Double> cpuSeconds) {
        return cpuSeconds.values().stream().mapToDouble(Double::doubleValue).sum();
    }
}
