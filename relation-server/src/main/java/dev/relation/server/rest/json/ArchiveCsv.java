package dev.relation.server.rest.json;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.store.Archive;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The whole graph as CSV. No field can hold anything that needs quoting. */
public final class ArchiveCsv implements Archive.Reader {
    private final OutputStream out;
    private final StringBuilder pending = new StringBuilder("kind,user_id,other_id,since\n");

    public ArchiveCsv(OutputStream out) {
        this.out = out;
    }

    @Override
    public void erasedUsers(List<Long> users) {
        users.forEach(user -> pending.append("erased,").append(user).append(",,\n"));
        send();
    }

    @Override
    public void privateUsers(List<Long> users) {
        users.forEach(user -> pending.append("private,").append(user).append(",,\n"));
        send();
    }

    @Override
    public void edges(List<Edge> edges) {
        for (Edge edge : edges) {
            Link link = edge.link();
            if (link.state() != FollowState.NONE) {
                row(link.following() ? "follow," : "request,", edge.pair(), link.since());
            }
            if (link.blocking()) {
                row("block,", edge.pair(), link.blockingSince());
            }
            if (link.muting()) {
                row("mute,", edge.pair(), link.mutingSince());
            }
        }
        send();
    }

    /** Writes what is pending, which for an empty graph is the header. */
    public void send() {
        try {
            out.write(pending.toString().getBytes(StandardCharsets.US_ASCII));
            pending.setLength(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void row(String kind, Pair pair, long since) {
        pending.append(kind).append(pair.from()).append(',').append(pair.to()).append(',');
        pending.append(Times.format(since)).append('\n');
    }
}
