package dev.relation.search;

import static java.util.stream.Collectors.toSet;

import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.PersonChange;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.store.search.People;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;

/**
 * One shard's lane to the index. A change only says whom to copy again, which can be repeated, so the position need not
 * move with the documents but only after them. It is a document itself, and goes when they do.
 */
record SearchReplica(LaneId lane, Index index, Documents documents, People people) implements Replica {
    @Override
    public Optional<Position> position() {
        return position(stored());
    }

    @Override
    public void apply(ChangeBatch batch) {
        JsonNode stored = stored();
        if (!position(stored).equals(Optional.ofNullable(batch.from()))) {
            throw new FencedException(lane);
        }
        if (batch.from() == null) {
            index.create();
        }
        Set<Long> changed = Stream.concat(
                        batch.changes().stream()
                                .filter(change -> change.countDelta() != 0)
                                .map(EdgeChange::owner),
                        batch.people().stream().map(PersonChange::user))
                .collect(toSet());
        Set<Long> listed = people.listed(changed);
        if (!listed.isEmpty()) {
            documents.copy(listed);
            documents.refresh();
        }
        String condition = batch.from() == null
                ? "op_type=create"
                : "if_seq_no=" + stored.required("_seq_no").asLong() + "&if_primary_term="
                        + stored.required("_primary_term").asLong();
        byte[] position =
                Index.JSON.writeValueAsBytes(Map.of("position", batch.to().encode()));
        if (index.call(HttpMethod.PUT, path() + "?require_alias=true&" + condition, position, HttpStatus.CONFLICT)
                .status()
                .isError()) {
            throw new FencedException(lane);
        }
    }

    private JsonNode stored() {
        // A replica of the index may not have the last move yet.
        return index.get(path() + "?preference=_primary", HttpStatus.NOT_FOUND).body();
    }

    private String path() {
        return "/_doc/lane-" + lane.source();
    }

    private static Optional<Position> position(JsonNode stored) {
        return stored.at("/_source/position").stringValueOpt().map(Position::parse);
    }
}
