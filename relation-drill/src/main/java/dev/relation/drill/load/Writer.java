package dev.relation.drill.load;

import static dev.relation.drill.history.Action.ACCEPT;
import static dev.relation.drill.history.Action.BLOCK;
import static dev.relation.drill.history.Action.FOLLOW;
import static dev.relation.drill.history.Action.MUTE;
import static dev.relation.drill.history.Action.REMOVE_FOLLOWER;
import static dev.relation.drill.history.Action.UNBLOCK;
import static dev.relation.drill.history.Action.UNFOLLOW;
import static dev.relation.drill.history.Action.UNMUTE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.drill.history.Action;
import dev.relation.drill.history.Command;
import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Question;
import dev.relation.drill.history.Status;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Works on a few pairs of users, and reads back what it wrote. After a write in doubt it leaves the pair alone but for
 * repeating that write, so that the pair's state is known again however late the first try lands.
 */
final class Writer implements Role {
    private static final int PAIRS = 4;
    private static final List<Action> ACTIONS = List.of(
            FOLLOW,
            FOLLOW,
            FOLLOW,
            FOLLOW,
            FOLLOW,
            FOLLOW,
            FOLLOW,
            UNFOLLOW,
            UNFOLLOW,
            UNFOLLOW,
            ACCEPT,
            ACCEPT,
            REMOVE_FOLLOWER,
            BLOCK,
            UNBLOCK,
            UNBLOCK,
            UNBLOCK,
            MUTE,
            UNMUTE);

    private record Pair(long one, long other) {}

    private final Client client;
    private final Random random;
    private final List<Pair> pairs = new ArrayList<>();
    private final Queue<Command> inDoubt = new ArrayDeque<>();

    Writer(Client client, Random random) {
        this.client = client;
        this.random = random;
        Stream.generate(this::newPair).limit(PAIRS).forEach(pairs::add);
    }

    @Override
    public void step() throws InterruptedException {
        if (!inDoubt.isEmpty() && random.nextInt(6) == 0) {
            send(inDoubt.remove());
            return;
        }
        int place = random.nextInt(PAIRS);
        Pair pair = pairs.get(place);
        Action action = Users.oneOf(ACTIONS, random);
        Command command = random.nextBoolean()
                ? new Command(pair.one(), action, pair.other())
                : new Command(pair.other(), action, pair.one());
        if (send(command).isInDoubt() || random.nextInt(12) == 0) {
            pairs.set(place, newPair());
        }
    }

    @CanIgnoreReturnValue
    private Status send(Command command) throws InterruptedException {
        Status status = command.action() == BLOCK && random.nextBoolean()
                ? client.race(command, followBack(command.user(), command.other()))
                : client.write(command);
        if (status.isInDoubt()) {
            inDoubt.add(command);
        } else if (status.isOk()) {
            readBack(command.user(), command.other());
        }
        return status;
    }

    private static Command followBack(long blocker, long blocked) {
        return new Command(blocked, FOLLOW, blocker);
    }

    private void readBack(long user, long other) throws InterruptedException {
        switch (random.nextInt(12)) {
            case 0, 1 -> client.read(new Question.Walk(user, ListKind.FOLLOWING, 500), false);
            case 2 -> client.read(new Question.Counts(user), false);
            case 3 -> client.read(new Question.Walk(other, ListKind.FOLLOWERS, 500), true);
            case 4 -> client.read(new Question.Counts(other), true);
            case 5 -> client.read(new Question.Relationships(other, List.of(user)), true);
            case 6 -> client.read(new Question.Relationships(user, List.of(other)), true);
            case 7 -> client.read(new Question.Walk(user, ListKind.KNOWN_FOLLOWERS, other, 500), true);
            default -> {}
        }
    }

    private Pair newPair() {
        long regular = Users.oneOf(Users.REGULARS, random);
        return switch (random.nextInt(4)) {
            case 0 -> new Pair(Users.oneOf(Users.CROWD, random), Users.CELEBRITY);
            case 1 -> new Pair(Users.oneOf(Users.CROWD, random), regular);
            default -> new Pair(Users.regularBeside(regular, random), regular);
        };
    }
}
