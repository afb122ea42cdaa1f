package dev.relation.tests.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.edge.Pair;
import dev.relation.core.edge.RelationKind;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.service.Writes;
import dev.relation.core.service.admin.Imports;
import dev.relation.core.service.admin.Operations;
import dev.relation.core.write.Action;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Written;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import dev.relation.tests.contract.Backend;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EventsTest extends EventsFixture {
    @Test
    void eachRealTransitionIsOneEventInOrder() {
        Written follow = backend.act(ada, Action.FOLLOW, grace);
        Stream.of(Action.FOLLOW, Action.MUTE, Action.MUTE, Action.UNMUTE, Action.UNFOLLOW, Action.UNFOLLOW)
                .forEach(action -> backend.act(ada, action, grace));
        backend.bean(Writes.class).setPrivate(Backend.ADMIN, grace, true);
        backend.act(ada, Action.FOLLOW, grace);
        backend.act(grace, Action.REMOVE_FOLLOWER, ada);
        backend.act(ada, Action.FOLLOW, grace);
        backend.act(grace, Action.ACCEPT, ada);
        backend.act(grace, Action.FOLLOW, ada);
        backend.act(grace, Action.BLOCK, ada);
        backend.act(grace, Action.UNBLOCK, ada);

        List<JsonNode> events = events();
        assertThat(story(events, ada))
                .containsExactly(
                        "followed by user",
                        "muted by user",
                        "unmuted by user",
                        "unfollowed by user",
                        "requested by user",
                        "unrequested by user",
                        "requested by user",
                        "followed by user, accepted",
                        "unfollowed by block");
        assertThat(story(events, grace))
                .containsExactly("followed by user", "unfollowed by block", "blocked by user", "unblocked by user");
        assertThat(events).map(event -> event.required("id")).doesNotHaveDuplicates();
        JsonNode first = of(events, ada).findFirst().orElseThrow();
        assertThat(first.required("specversion").asString()).isEqualTo("1.0");
        assertThat(first.required("time").asString()).matches(".{19}\\.\\d{3}Z");
        assertThat(first.at("/data/relationId").asString())
                .isEqualTo(follow.pair().relationId().toString());
        assertThat(first.at("/data/otherId").stringValue()).isEqualTo(Long.toString(grace));
        assertThat(first.at("/data/version").asLong()).isEqualTo(follow.version());
    }

    @Test
    void importsAndErasuresAreMarkedAndRepairsAreSilent() {
        backend.importFans(List.of(ada), grace);
        backend.bean(EdgeWriter.class).write(new Command(new Pair(ada, grace), new Change.Touch()));
        backend.bean(Operations.class).rebuild(Backend.ADMIN, "redis");
        backend.bean(Writes.class).erase(Backend.ADMIN, grace);
        backend.bean(Writes.class).erase(Backend.ADMIN, grace);

        List<JsonNode> events = events();
        assertThat(story(events, ada)).containsExactly("followed by import", "unfollowed by erasure");
        assertThat(story(events, grace)).containsExactly("erased by erasure");
        assertThat(events).hasSize(3);
    }

    @Test
    void anImportedRequestThatIsAcceptedByItselfNotifiesNobody() {
        backend.bean(Imports.class)
                .add(
                        Backend.ADMIN,
                        Imports.Shipment.of(
                                List.of(new Imports.Fact(RelationKind.REQUEST, ada, grace, OptionalLong.empty()))));

        assertThat(story(events(), ada)).containsExactly("requested by import", "followed by public, accepted");
    }

    @Test
    void aReplayOfTheBinlogRepeatsTheIds() {
        Replica lane = backend.bean(Lanes.class).replica(LaneId.of(Copy.KAFKA, 0));
        Position before = lane.position().orElseThrow();
        backend.act(ada, Action.FOLLOW, grace);
        List<JsonNode> first = of(events(), ada).toList();

        backend.bean(LaneBoard.class).force(lane, before);

        assertThat(of(events(), ada)).hasSize(1).isEqualTo(first);
    }
}
