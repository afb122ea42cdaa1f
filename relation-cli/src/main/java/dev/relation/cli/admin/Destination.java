package dev.relation.cli.admin;

import dev.relation.bulk.stage.Staging;

/** A way into a service. */
interface Destination {
    /** Loads all that is staged, and says what became of that alone. After a failure, loading again finishes the job. */
    Imported load(Staging staging);
}
