package dev.relation.tests.model;

import java.util.function.Supplier;

/** A refusal by its code in the contract, whether the model or a protocol gave it. */
final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refused(String code) {
        super(code);
    }

    /** The value, or the code of the refusal. */
    static Object or(Supplier<?> call) {
        try {
            return call.get();
        } catch (Refused e) {
            return e.getMessage();
        }
    }
}
