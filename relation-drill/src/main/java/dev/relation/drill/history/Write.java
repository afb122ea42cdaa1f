package dev.relation.drill.history;

/**
 * A command and its answer.
 *
 * @param client who sent it, and has carried its token since
 * @param instance the server that it was sent to, or {@link #QUEUE}
 * @param requested whether the answer to a follow said that it became a request
 */
public record Write(
        int client, String instance, Command command, Span span, Status status, boolean changed, boolean requested) {
    /** A command that is sent to this topic counts as acknowledged once MySQL shows it. */
    public static final String QUEUE = "relation.commands";

    public boolean isAcknowledgedBy(long time) {
        return status.isOk() && span.end() <= time;
    }

    public boolean mayHaveHappened() {
        return status.isOk() || status.isInDoubt();
    }

    @Override
    public String toString() {
        String answer =
                status.isOk() ? (changed ? "changed" : "unchanged") + (requested ? ", requested" : "") : "" + status;
        return "%s client %d at %s: %s: %s".formatted(span, client, instance, command, answer);
    }
}
