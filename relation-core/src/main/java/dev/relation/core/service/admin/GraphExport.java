package dev.relation.core.service.admin;

import dev.relation.core.access.Policy;
import dev.relation.core.service.Call;
import dev.relation.core.store.Archive;

/** Takes out all that users have done. */
public final class GraphExport {
    private final Archive archive;

    public GraphExport(Archive archive) {
        this.archive = archive;
    }

    public void read(Call call, Archive.Reader reader) {
        Policy.requireAdmin(call.caller());
        archive.read(reader);
    }
}
