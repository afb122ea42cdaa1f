package dev.relation.drill.load;

import com.google.common.collect.Iterables;
import dev.relation.drill.history.Audit;
import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Question;
import dev.relation.drill.history.Read;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Reads users from each store. The caller sees to it that the stores are at rest. */
final class Auditor {
    private static final int SAMPLE = 2;
    private static final int OTHERS = 24;
    private static final int LIMIT = 100;

    private final Client client;
    private final Users users;
    private final Random random;

    Auditor(Client client, Users users, Random random) {
        this.client = client;
        this.users = users;
        this.random = random;
    }

    /** The celebrity, a few regulars, and the latest visitors. */
    Audit sample() throws InterruptedException {
        Set<Long> chosen = new LinkedHashSet<>(List.of(Users.CELEBRITY));
        Stream.generate(() -> Users.oneOf(Users.REGULARS, random)).limit(SAMPLE).forEach(chosen::add);
        chosen.addAll(users.visitors().reversed().stream().limit(SAMPLE).toList());
        return audit(chosen, List.of());
    }

    /** Every row of the truth, and the copies of the leads. */
    Audit everyone() throws InterruptedException {
        return audit(users.leads(), Iterables.concat(Users.CROWD, Users.STREAMERS));
    }

    private Audit audit(Iterable<Long> inEveryStore, Iterable<Long> inTruth) throws InterruptedException {
        List<Read> truth = new ArrayList<>();
        List<Read> copies = new ArrayList<>();
        for (long user : inEveryStore) {
            for (Question question : List.of(
                    new Question.Walk(user, ListKind.FOLLOWING, LIMIT),
                    new Question.Walk(user, ListKind.FOLLOWERS, LIMIT),
                    new Question.Counts(user),
                    new Question.Relationships(
                            user,
                            Users.REGULARS.stream()
                                    .filter(other -> other != user)
                                    .limit(OTHERS)
                                    .toList()))) {
                truth.add(client.pinned(question, List.of("mysql")));
                copies.add(client.pinned(question, List.of("redis")));
                copies.add(client.pinned(question, List.of("neo4j")));
                if (truth.getLast().calls().size() > 1) {
                    copies.add(client.pinned(question, List.of("redis", "neo4j", "mysql")));
                }
            }
        }
        for (long user : Iterables.concat(inEveryStore, inTruth)) {
            for (ListKind kind : ListKind.ONLY_IN_MYSQL) {
                truth.add(client.pinned(new Question.Walk(user, kind, LIMIT), List.of("mysql")));
            }
        }
        for (long user : inTruth) {
            truth.add(client.pinned(new Question.Walk(user, ListKind.FOLLOWING, LIMIT), List.of("mysql")));
        }
        return new Audit(truth, copies);
    }
}
