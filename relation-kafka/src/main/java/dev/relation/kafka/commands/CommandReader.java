package dev.relation.kafka.commands;

import dev.relation.core.write.PairCommand;

/** Reads a command in the form that the API's batches have. */
@FunctionalInterface
public interface CommandReader {
    /** Throws the refusal of a malformed one. */
    PairCommand read(byte[] json);
}
