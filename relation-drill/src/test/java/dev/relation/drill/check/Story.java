package dev.relation.drill.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.relation.drill.fault.Fault;
import dev.relation.drill.history.Action;
import dev.relation.drill.history.Answer;
import dev.relation.drill.history.Audit;
import dev.relation.drill.history.Command;
import dev.relation.drill.history.Event;
import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Move;
import dev.relation.drill.history.Outage;
import dev.relation.drill.history.Published;
import dev.relation.drill.history.Question;
import dev.relation.drill.history.Read;
import dev.relation.drill.history.Recorder;
import dev.relation.drill.history.Searched;
import dev.relation.drill.history.Span;
import dev.relation.drill.history.Status;
import dev.relation.drill.history.Write;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Writes a history by hand. Times are in milliseconds, and each call takes ten. */
final class Story {
    static final int WRITER = 1;
    static final int STRANGER = 2;
    static final Status UNAVAILABLE = new Status(503, "unavailable", "");

    private final Recorder recorder = new Recorder();
    private String instance = "server";

    /** Sends the following calls there. */
    Story at(String instance) {
        this.instance = instance;
        return this;
    }

    Story write(long at, long user, Action action, long other) {
        return write(at, new Command(user, action, other), Status.OK, true);
    }

    Story write(long at, Command command, Status status, boolean changed) {
        recorder.add(new Write(WRITER, instance, command, span(at), status, changed, false));
        return this;
    }

    Story request(long at, long user, long other) {
        recorder.add(
                new Write(WRITER, instance, new Command(user, Action.FOLLOW, other), span(at), Status.OK, true, true));
        return this;
    }

    Story read(long at, Question question, Answer answer) {
        return read(at, STRANGER, 0, question, answer);
    }

    /** The writer's reads carry its token. */
    Story read(long at, int client, long staleMs, Question question, Answer answer) {
        recorder.add(new Read(
                client,
                client == WRITER,
                question,
                List.of(new Read.Call(span(at), instance, "redis", staleMs)),
                answer));
        return this;
    }

    Story audit(long at, Map<Question, Answer> truth, Map<Question, Answer> copies) {
        recorder.add(new Audit(reads(at, truth), reads(at, copies)));
        return this;
    }

    Story published(Event... events) {
        recorder.add(new Published(List.of(events), List.of()));
        return this;
    }

    Story published(List<Event> events, String deadLetter) {
        recorder.add(new Published(events, List.of(deadLetter)));
        return this;
    }

    Story searched(Map<Long, String> names, Searched.Search... searches) {
        recorder.add(new Searched(names, List.of(searches)));
        return this;
    }

    Story sync(long at) {
        recorder.synced(span(at));
        return this;
    }

    /** It lasts a second. */
    Story outage(long at, String member, String... complaints) {
        return outage(at, Fault.Kind.KILL, member, 0, complaints);
    }

    Story outage(long at, Fault.Kind kind, String member, long takeoverMs, String... complaints) {
        var fault = new Fault(kind, member, Duration.ZERO);
        recorder.add(
                new Outage(fault, at * 1000, (at + 500) * 1000, (at + 1000) * 1000, takeoverMs, List.of(complaints)));
        return this;
    }

    /** It lasts a second. */
    Story move(long at, Map<Long, String> homes, String... complaints) {
        recorder.add(new Move("mysql-2", new Span(at * 1000, (at + 1000) * 1000), homes, List.of(complaints)));
        return this;
    }

    List<Violation> violations() {
        return Checker.check(recorder.history());
    }

    List<Promise> broken() {
        return violations().stream().map(Violation::promise).distinct().toList();
    }

    static void holds(Story story) {
        assertThat(story.violations()).isEmpty();
    }

    static void breaks(Promise promise, Story story) {
        assertThat(story.broken()).containsExactly(promise);
    }

    /** Pages of two entries with equal times. */
    static Answer pages(long... users) {
        List<Answer.Entry> entries =
                Arrays.stream(users).mapToObj(user -> new Answer.Entry(user, 1)).toList();
        return new Answer.Pages(entries.isEmpty() ? List.of(entries) : Lists.partition(entries, 2));
    }

    static Question list(long user, ListKind kind) {
        return new Question.Walk(user, kind, 2);
    }

    private static List<Read> reads(long at, Map<Question, Answer> answers) {
        return answers.entrySet().stream()
                .map(each -> new Read(
                        STRANGER,
                        false,
                        each.getKey(),
                        List.of(new Read.Call(span(at), "server", "mysql", 0)),
                        each.getValue()))
                .toList();
    }

    private static Span span(long at) {
        return new Span(at * 1000, (at + 10) * 1000);
    }
}
