package dev.relation.drill.load;

import dev.relation.drill.history.Action;
import dev.relation.drill.history.Command;
import java.util.List;
import java.util.Random;

/** Renames users: the celebrity, and above all the latest visitor, who may be in the middle of an erasure. */
record Namer(Client client, Users users, Random random) implements Role {
    /** The first finds every name, and the others some. */
    static final List<String> TEXTS = List.of("dri", "ADA", "emi", "李");

    private static final List<String> GIVEN = List.of("Ada", "Ádám", "Émile", "emilia", "Grace", "李明");

    static String oneName(Random random) {
        return Users.oneOf(GIVEN, random) + " Drill " + random.nextInt(1000);
    }

    @Override
    public void step() throws InterruptedException {
        List<Long> visitors = users.visitors();
        long user = switch (random.nextInt(6)) {
            case 0 -> Users.CELEBRITY;
            case 1 -> Users.oneOf(Users.CROWD, random);
            case 2 -> Users.oneOf(Users.REGULARS, random);
            default -> visitors.isEmpty() ? Users.CELEBRITY : visitors.getLast();
        };
        client.write(Command.onAccount(user, Action.RENAME));
    }
}
