package dev.relation.core.write.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.RelationKind;
import dev.relation.core.refusal.RefusedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RulePropertiesTest {
    private static final int LIMIT = 2;
    private static final Pair PAIR = new Pair(1, 2);
    private static final List<Change> OF_A_USER = List.of(
            new Change.Follow(false),
            new Change.Follow(true),
            new Change.End(),
            new Change.Accept(),
            new Change.Block(),
            new Change.Unblock(),
            new Change.Mute(),
            new Change.Unmute());

    @Provide
    Arbitrary<List<Command>> commands() {
        List<Change> changes = new ArrayList<>(OF_A_USER);
        changes.add(new Change.Erase());
        for (RelationKind kind : RelationKind.values()) {
            changes.add(new Change.Import(kind, OptionalLong.empty()));
        }
        return commandsOf(changes, 4);
    }

    @Provide
    Arbitrary<List<Command>> userCommands() {
        return commandsOf(OF_A_USER, 4);
    }

    @Provide
    Arbitrary<List<Command>> onOnePair() {
        return commandsOf(OF_A_USER, 1);
    }

    @Property(seed = "1")
    void repeatingACommandChangesNothing(@ForAll("commands") List<Command> commands) {
        var user = new User(1);
        for (Command command : commands) {
            assertThat(user.apply(command)).isEqualTo(user.apply(command));
        }
    }

    @Property(seed = "2")
    void versionsHaveNoGaps(@ForAll("commands") List<Command> commands) {
        var user = new User(1);
        commands.forEach(user::apply);

        assertThat(user.written.stream().map(Edge::version))
                .containsExactlyElementsOf(LongStream.rangeClosed(1, user.account.sequence())
                        .boxed()
                        .toList());
    }

    @Property(seed = "3")
    void countsFollowLinks(@ForAll("commands") List<Command> commands) {
        var user = new User(1);
        for (Command command : commands) {
            user.apply(command);

            assertThat(user.account.following()).isEqualTo(user.count(Link::following));
            assertThat(user.account.requested()).isEqualTo(user.count(Link::requested));
        }
    }

    @Property(seed = "4")
    void noCommandOfAUserPassesTheLimit(@ForAll("userCommands") List<Command> commands) {
        var user = new User(1);
        for (Command command : commands) {
            user.apply(command);

            assertThat(user.count(link -> link.state() != FollowState.NONE)).isLessThanOrEqualTo(LIMIT);
        }
    }

    @Property(seed = "5")
    void nobodyFollowsWhomTheyBlock(@ForAll("commands") List<Command> commands) {
        var user = new User(1);
        commands.forEach(user::apply);

        assertThat(user.written)
                .noneMatch(edge -> edge.link().blocking() && edge.link().state() != FollowState.NONE);
    }

    @Property(seed = "6")
    void aTimeMovesOnlyWithWhatItIsTheTimeOf(@ForAll("onOnePair") List<Command> commands) {
        var user = new User(1);
        for (Command command : commands) {
            Link before = user.edge(PAIR).link();
            Link after = user.apply(command).edge().link();

            assertThat(after.since() == before.since()).isEqualTo(after.state() == before.state());
            assertThat(after.blockingSince() == before.blockingSince())
                    .isEqualTo(after.blocking() == before.blocking());
            assertThat(after.mutingSince() == before.mutingSince()).isEqualTo(after.muting() == before.muting());
        }
    }

    @Property(seed = "7")
    void newsOfBlocksEndsTheSameInAnyOrderAndAnyNumberOfTimes(
            @ForAll("onOnePair") List<Command> commands, @ForAll Random random) {
        var blocker = new User(1);
        commands.forEach(blocker::apply);
        List<Edge> news = new ArrayList<>();
        for (Edge edge : blocker.written) {
            // Any of it may be lost but the last.
            news.addAll(Collections.nCopies(random.nextInt(3), edge));
        }
        news.add(blocker.edge(PAIR));
        Collections.shuffle(news, random);
        var fan = new User(2);
        fan.apply(new Command(PAIR.reversed(), new Change.Follow(false)));

        news.forEach(edge -> fan.apply(Command.noteBlock(edge)));

        Edge told = fan.edge(PAIR.reversed());
        assertThat(told.marks().blockedBy()).isEqualTo(blocker.edge(PAIR).link().blocking());
        assertThat(told.link().following())
                .isEqualTo(
                        blocker.written.stream().noneMatch(edge -> edge.link().blocking()));
    }

    @Property(seed = "8")
    void lateNewsOfABlockSparesAFollowMadeSinceTheUnblock(@ForAll("onOnePair") List<Command> commands) {
        var blocker = new User(1);
        commands.forEach(blocker::apply);
        var fan = new User(2);
        fan.apply(Command.noteBlock(
                blocker.apply(new Command(PAIR, new Change.Unblock())).edge()));
        State following = fan.apply(new Command(PAIR.reversed(), new Change.Follow(false)));

        assertThat(following.edge().link().following()).isTrue();
        assertThat(blocker.written)
                .allSatisfy(
                        edge -> assertThat(fan.apply(Command.noteBlock(edge))).isEqualTo(following));
    }

    @Property(seed = "9")
    void anErasedPairGainsNothing(@ForAll("commands") List<Command> commands) {
        var user = new User(1);
        user.erased = true;
        commands.forEach(user::apply);

        assertThat(user.written).isEmpty();
    }

    private static Arbitrary<List<Command>> commandsOf(List<Change> changes, int others) {
        return Combinators.combine(Arbitraries.longs().between(2, 1L + others), Arbitraries.of(changes))
                .as((other, change) -> new Command(new Pair(1, other), change))
                .list()
                .ofMaxSize(40);
    }

    /** One account and its edges, with a clock that moves at each command. A refusal leaves them as they are. */
    private static final class User {
        final Map<Pair, Edge> edges = new HashMap<>();
        final List<Edge> written = new ArrayList<>();
        Account account;
        boolean erased;
        long now;

        User(long id) {
            account = new Account(id, 0, 0, 0);
        }

        State apply(Command command) {
            var before = new State(account, edge(command.pair()), erased);
            try {
                State after = new Rules(LIMIT).apply(before, command, ++now);
                if (!after.edge().equals(before.edge())) {
                    written.add(after.edge());
                }
                account = after.account();
                edges.put(command.pair(), after.edge());
                return after;
            } catch (RefusedException e) {
                return before;
            }
        }

        Edge edge(Pair pair) {
            return edges.getOrDefault(pair, Edge.absent(pair));
        }

        long count(Predicate<Link> which) {
            return edges.values().stream().map(Edge::link).filter(which).count();
        }
    }
}
