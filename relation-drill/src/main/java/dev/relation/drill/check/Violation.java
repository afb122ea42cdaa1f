package dev.relation.drill.check;

/** A broken promise, with an account of the evidence. */
public record Violation(Promise promise, String account) {
    @Override
    public String toString() {
        return promise + ", " + promise.summary + ": " + account;
    }
}
