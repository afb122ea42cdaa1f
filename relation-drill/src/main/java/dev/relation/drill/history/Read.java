package dev.relation.drill.history;

import java.util.List;

/**
 * A question and its answer.
 *
 * @param hasToken whether it carried a token for all of its client's acknowledged writes
 * @param calls one for each page
 */
public record Read(int client, boolean hasToken, Question question, List<Call> calls, Answer answer) {
    /** One request, with the server and the store that answered it and its staleness label, which is 0 if it had none. */
    public record Call(Span span, String instance, String source, long staleMs) {}

    public Span span() {
        return new Span(calls.getFirst().span().start(), calls.getLast().span().end());
    }

    public long staleMs() {
        return calls.stream().mapToLong(Call::staleMs).max().orElseThrow();
    }

    @Override
    public String toString() {
        List<String> sources = calls.stream()
                .map(call -> call.instance() + "/" + call.source())
                .distinct()
                .toList();
        return "%s client %d: %s%s from %s%s"
                .formatted(
                        span(),
                        client,
                        question,
                        hasToken ? " with its token" : "",
                        sources,
                        staleMs() > 0 ? ", labelled " + staleMs() + " ms stale" : "");
    }
}
