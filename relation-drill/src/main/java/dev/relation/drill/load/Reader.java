package dev.relation.drill.load;

import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Question;
import java.util.List;
import java.util.Random;

/** Asks every kind of question, without a token. */
record Reader(Client client, Random random) implements Role {

    @Override
    public void step() throws InterruptedException {
        long user = Users.oneOf(Users.REGULARS, random);
        long other = Users.regularBeside(user, random);
        int limit = random.nextInt(4) == 0 ? 7 : 100;
        Question question = switch (random.nextInt(16)) {
            case 0 -> new Question.Walk(Users.CELEBRITY, ListKind.FOLLOWERS, 70);
            case 1, 2 -> new Question.Counts(Users.CELEBRITY);
            case 3, 4 -> new Question.Counts(user);
            case 5, 6 -> new Question.Walk(user, ListKind.FOLLOWING, limit);
            case 7, 8, 9 -> new Question.Walk(user, ListKind.FOLLOWERS, limit);
            case 10 -> new Question.Walk(user, Users.oneOf(ListKind.ONLY_IN_MYSQL, random), limit);
            case 11 -> new Question.Walk(user, ListKind.MUTUALS, limit);
            case 12 -> new Question.Walk(user, ListKind.COMMON_FOLLOWING, other, limit);
            case 13 -> new Question.Walk(user, ListKind.KNOWN_FOLLOWERS, Users.CELEBRITY, limit);
            default ->
                new Question.Relationships(user, List.of(other, Users.CELEBRITY, Users.oneOf(Users.CROWD, random)));
        };
        client.read(question, false);
    }
}
