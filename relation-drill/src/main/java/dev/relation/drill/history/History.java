package dev.relation.drill.history;

import java.util.List;
import java.util.Optional;

/** All that a drill recorded. The syncs are those that succeeded. */
public record History(
        List<Write> writes,
        List<Read> reads,
        List<Span> syncs,
        List<Audit> audits,
        List<Outage> outages,
        Optional<Move> move,
        Optional<Published> published,
        Optional<Searched> searched) {}
