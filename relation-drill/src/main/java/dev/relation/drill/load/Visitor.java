package dev.relation.drill.load;

import static dev.relation.drill.history.Action.ACCEPT;
import static dev.relation.drill.history.Action.BLOCK;
import static dev.relation.drill.history.Action.ERASE;
import static dev.relation.drill.history.Action.FOLLOW;
import static dev.relation.drill.history.Action.GO_PRIVATE;
import static dev.relation.drill.history.Action.GO_PUBLIC;
import static dev.relation.drill.history.Action.MUTE;

import dev.relation.drill.history.Command;
import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Question;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Random;
import java.util.stream.Stream;

/** Plays one new user after another: each goes private, gathers relations, and then goes public or is erased. */
final class Visitor implements Role {
    private final Client client;
    private final Users users;
    private final Random random;
    private final Queue<Role> script = new ArrayDeque<>();

    Visitor(Client client, Users users, Random random) {
        this.client = client;
        this.users = users;
        this.random = random;
    }

    @Override
    public void step() throws InterruptedException {
        if (script.isEmpty()) {
            plan(users.newVisitor());
        }
        script.remove().step();
    }

    private void plan(long visitor) {
        long friend = regular();
        long earlier = Users.oneOf(users.visitors(), random);
        Stream.of(
                        Command.onAccount(visitor, GO_PRIVATE),
                        new Command(friend, FOLLOW, visitor),
                        new Command(regular(), FOLLOW, visitor),
                        new Command(regular(), FOLLOW, visitor),
                        new Command(visitor, ACCEPT, friend),
                        new Command(visitor, FOLLOW, Users.CELEBRITY),
                        new Command(visitor, FOLLOW, regular()),
                        new Command(visitor, BLOCK, regular()),
                        new Command(regular(), MUTE, visitor),
                        // One who may have been erased by now.
                        new Command(regular(), FOLLOW, earlier))
                .forEach(command -> script.add(() -> client.write(command)));
        script.add(() -> client.read(new Question.Walk(visitor, ListKind.FOLLOWERS, 100), true));
        script.add(() -> client.read(new Question.Counts(visitor), true));
        Command last = Command.onAccount(visitor, random.nextBoolean() ? GO_PUBLIC : ERASE);
        script.add(() -> client.race(last, new Command(regular(), FOLLOW, visitor)));
    }

    private long regular() {
        return Users.oneOf(Users.REGULARS, random);
    }
}
