package dev.relation.drill.load;

import dev.relation.drill.history.Action;
import dev.relation.drill.history.Answer;
import dev.relation.drill.history.Command;
import dev.relation.drill.history.Question;
import dev.relation.drill.history.Recorder;
import dev.relation.drill.history.Span;
import dev.relation.drill.history.Status;
import dev.relation.drill.history.Value;
import dev.relation.drill.history.Write;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;

/**
 * Sends a command through Kafka, and takes it back over REST as soon as MySQL shows it, which may be before its offset
 * is committed. Each pair is new and is then left alone, so no command can be refused, and what a redelivery did is
 * still there at the last audit.
 */
record Streamer(
        long user, Client client, Users users, Topics topics, Recorder recorder, Random random, BooleanSupplier isOver)
        implements Role {
    private record Opposites(Action begin, Action end) {}

    private static final List<Opposites> ACTIONS = List.of(
            new Opposites(Action.FOLLOW, Action.UNFOLLOW),
            new Opposites(Action.BLOCK, Action.UNBLOCK),
            new Opposites(Action.MUTE, Action.UNMUTE));

    @Override
    public void step() throws InterruptedException {
        long other = users.newStranger();
        Opposites actions = Users.oneOf(ACTIONS, random);
        var begin = new Command(user, actions.begin(), other);
        var end = new Command(user, actions.end(), other);
        if (random.nextBoolean()) {
            if (queue(begin, true)) {
                client.write(end);
            }
        } else if (client.write(begin).isOk() && queue(end, false)) {
            client.write(begin);
        }
    }

    /** Whether it took effect. A command that is still on its way when the drill ends comes after every audit. */
    private boolean queue(Command command, boolean begins) throws InterruptedException {
        long start = Span.now();
        topics.send(command);
        Optional<String> obstacle = Admin.await(() -> isOver.getAsBoolean() || shows(command.other(), begins)
                ? Optional.empty()
                : Optional.of("MySQL does not show it"));
        if (isOver.getAsBoolean()) {
            return false;
        }
        Status status = obstacle.map(Status::unanswered).orElse(Status.OK);
        recorder.add(new Write(0, Write.QUEUE, command, Span.since(start), status, true, false));
        return status.isOk();
    }

    private boolean shows(long other, boolean related) throws InterruptedException {
        var question = new Question.Relationships(user, List.of(other));
        return client.pinned(question, List.of("mysql")).answer() instanceof Answer.Relationships(var items)
                && items.stream()
                        .anyMatch(item -> related == (item.out() == Value.HOLDS || item.blocking() || item.muting()));
    }
}
