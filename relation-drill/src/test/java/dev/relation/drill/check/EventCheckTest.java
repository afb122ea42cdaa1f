package dev.relation.drill.check;

import static dev.relation.drill.check.Story.UNAVAILABLE;
import static dev.relation.drill.check.Story.breaks;
import static dev.relation.drill.check.Story.holds;
import static dev.relation.drill.check.Story.list;
import static dev.relation.drill.check.Story.pages;
import static dev.relation.drill.history.Action.ACCEPT;
import static dev.relation.drill.history.Action.BLOCK;
import static dev.relation.drill.history.Action.ERASE;
import static dev.relation.drill.history.Action.FOLLOW;
import static dev.relation.drill.history.Action.MUTE;
import static dev.relation.drill.history.Action.UNFOLLOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.drill.history.Answer;
import dev.relation.drill.history.Command;
import dev.relation.drill.history.Event;
import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Question;
import dev.relation.drill.history.Status;
import dev.relation.drill.history.Write;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Broken topics, each beside the nearest sound one. All are about what user 1 does to user 9. */
class EventCheckTest {
    private static final int SLOT = 17;
    private static final Question FOLLOWING = list(1, ListKind.FOLLOWING);
    private static final Event FIRST_RESET = new Event.Reset("reset-1", 0, List.of(SLOT));
    private static final Event LATE_RESET = new Event.Reset("reset-2", 2_000_000, List.of(SLOT));

    private static Event event(String type, long version) {
        return event(type + "-" + version, type, version);
    }

    private static Event event(String id, String type, long version) {
        return new Event.Change(id, type, 1, 9, SLOT, version, type.startsWith("un") ? 0 : 1, false);
    }

    private static Story endsWith(Story story, Map<Question, Answer> truth) {
        return story.audit(9000, truth, Map.of());
    }

    private static Story followed() {
        return endsWith(new Story().write(100, 1, FOLLOW, 9), Map.of(FOLLOWING, pages(9)));
    }

    private static Story unfollowed() {
        return endsWith(new Story().write(100, 1, FOLLOW, 9).write(200, 1, UNFOLLOW, 9), Map.of(FOLLOWING, pages()));
    }

    private static void says(String what, Story story) {
        breaks(Promise.P2, story);
        assertThat(story.violations()).anyMatch(violation -> violation.account().contains(what));
    }

    @Test
    void theReplayMustGiveTheGraphWithItsTimes() {
        holds(followed().published(FIRST_RESET, event("followed", 1)));
        says("only MySQL", followed().published(event("requested", 1)));
        says("only the events", followed().published(event("followed", 1), event("muted", 2)));
        says("since 2", followed().published(new Event.Change("a", "followed", 1, 9, SLOT, 1, 2, false)));
    }

    @Test
    void blocksAndMutesAreReplayedAndOneWriteMayGiveTwoEvents() {
        Story story = endsWith(
                new Story().write(100, 1, FOLLOW, 9).write(200, 1, MUTE, 9).write(300, 1, BLOCK, 9),
                Map.of(list(1, ListKind.BLOCKING), pages(9), list(1, ListKind.MUTING), pages(9)));

        holds(story.published(event("followed", 1), event("muted", 2), event("unfollowed", 3), event("blocked", 3)));
        says("only the events", story.published(event("followed", 1), event("muted", 2), event("blocked", 3)));
        says(
                "version",
                story.published(event("followed", 1), event("muted", 4), event("unfollowed", 3), event("blocked", 3)));
    }

    @Test
    void aRepeatIsFoundWhateverItsId() {
        says("two events", followed().published(event("followed", 1), event("followed", 1)));
        says("does not follow", followed().published(event("followed", 1), event("followed", 2)));
    }

    @Test
    void aKilledBrokerExcusesARunThatComesAgainWhole() {
        Story story = unfollowed().outage(150, "kafka");
        Event follow = event("followed", 1);
        Event unfollow = event("unfollowed", 2);

        holds(story.published(follow, unfollow, follow, unfollow));
        says("only the events", story.published(follow, unfollow, follow));
        says("does not follow", story.published(unfollow, follow, unfollow));
    }

    @Test
    void versionsMustRise() {
        holds(unfollowed().published(event("followed", 1), event("unfollowed", 5)));
        says("version", unfollowed().published(event("followed", 1), event("unfollowed", 1)));
    }

    @Test
    void eventsThatWouldCancelOutMustStillBeThere() {
        says("fewer events", unfollowed().published(FIRST_RESET));
    }

    @Test
    void aWriteInDoubtOrAfterTheAuditNeedsNoEvent() {
        holds(followed()
                .write(200, new Command(1, MUTE, 9), UNAVAILABLE, false)
                .outage(150, "server")
                .write(9500, 1, UNFOLLOW, 9)
                .published(event("followed", 1)));
    }

    @Test
    void aFollowThatEndsARequestMustSaySo() {
        Story story = endsWith(new Story().request(100, 1, 9).write(200, 9, ACCEPT, 1), Map.of(FOLLOWING, pages(9)));

        holds(story.published(event("requested", 1), new Event.Change("a", "followed", 1, 9, SLOT, 2, 1, true)));
        says("does not follow", story.published(event("requested", 1), event("followed", 2)));
    }

    @Test
    void anErasureIsToldOnce() {
        Story story = endsWith(new Story().write(100, 1, ERASE, 1), Map.of(FOLLOWING, pages()));

        holds(story.published(new Event.Erased("a", 1)));
        says("0 events", story.published());
        says("2 events", story.published(new Event.Erased("a", 1), new Event.Erased("b", 1)));
    }

    @Test
    void aMoveCallsForAResetOnlyWhileKafkaIsOut() {
        Event[] events = {
            event("followed", 1), LATE_RESET, event("snapshot", "followed", 1), event("again", "followed", 1)
        };

        holds(followed().move(1000, Map.of()).outage(1500, "kafka").published(events));
        says(
                "nothing called for",
                followed().move(1000, Map.of()).outage(1500, "search").published(events));
        says("nothing called for", followed().outage(1500, "kafka").published(events));
    }

    @Test
    void aResetForgetsItsOwnSlotsAlone() {
        Story story = followed().move(1000, Map.of()).outage(1500, "kafka");

        holds(story.published(event("followed", 1), new Event.Reset("a", 2_000_000, List.of(SLOT + 1))));
        says("only MySQL", story.published(event("followed", 1), LATE_RESET));
    }

    @Test
    void aRedeliveryMustNotUndoALaterWrite() {
        Story story = new Story()
                .at(Write.QUEUE)
                .write(100, 1, FOLLOW, 9)
                .at("server")
                .write(200, 1, UNFOLLOW, 9);

        holds(endsWith(story, Map.of(FOLLOWING, pages())));
        breaks(Promise.P1, endsWith(story, Map.of(FOLLOWING, pages(9))));
    }

    @Test
    void noOutageExcusesADeadLetterOrACommandThatNeverLands() {
        breaks(Promise.P7, followed().outage(50, "mysql-0").published(List.of(event("followed", 1)), "unavailable"));
        breaks(
                Promise.P7,
                followed()
                        .outage(150, "kafka")
                        .at(Write.QUEUE)
                        .write(200, new Command(1, MUTE, 9), Status.unanswered("not shown"), true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"kafka", "search"})
    void anExtraThatIsOutExcusesNoOtherCall(String member) {
        breaks(Promise.P7, followed().outage(150, member).write(200, new Command(1, MUTE, 9), UNAVAILABLE, false));
        breaks(
                Promise.P7,
                followed().outage(150, member).read(200, Story.WRITER, 0, FOLLOWING, new Answer.Failed(UNAVAILABLE)));
    }
}
