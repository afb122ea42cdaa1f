package dev.relation.core.store;

import dev.relation.core.edge.Edge;
import java.util.List;

/** Reads the whole truth as it stood at one moment on all shards. */
public interface Archive {
    /** Takes the content a chunk at a time, in no order, from one thread at a time. */
    interface Reader {
        void erasedUsers(List<Long> users);

        void privateUsers(List<Long> users);

        /** Tombstones are among them. */
        void edges(List<Edge> edges);
    }

    /** Holds up writes for a moment at the start. Refuses while another call is under way. */
    void read(Reader reader);
}
