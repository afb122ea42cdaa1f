package dev.relation.core.write;

import static java.util.stream.Collectors.toSet;

import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.write.receipt.Message;
import dev.relation.core.write.receipt.Receipts;
import dev.relation.core.write.rule.Account;
import dev.relation.core.write.rule.Command;
import dev.relation.core.write.rule.Rules;
import dev.relation.core.write.rule.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides the commands of one transaction, in order, each on the state that the one before it left. */
final class SharedTransaction {
    private final Rules rules;
    private final List<Command> commands;
    private final List<Optional<Outcome>> outcomes = new ArrayList<>();

    private SharedTransaction(Rules rules, List<Command> commands) {
        this.rules = rules;
        this.commands = commands;
    }

    /** An outcome for each command, or none where its account was locked elsewhere or is moving. */
    static List<Optional<Outcome>> run(Truth truth, int shard, Rules rules, List<Command> commands) {
        var transaction = new SharedTransaction(rules, commands);
        Set<Long> logs = commands.stream()
                .flatMap(command -> Stream.ofNullable(command.message()))
                .map(message -> message.delivery().log())
                .collect(toSet());
        Token token =
                truth.transact(shard, commands.stream().map(Command::pair).collect(toSet()), logs, transaction::decide);
        return transaction.outcomes.stream()
                .map(outcome -> outcome.map(each -> each instanceof Outcome.Done done
                        ? new Outcome.Done(done.edge(), done.changed(), token)
                        : each))
                .toList();
    }

    private Truth.Update decide(Truth.Locked locked) {
        long now = System.currentTimeMillis();
        Map<Pair, Edge> edges = new HashMap<>(locked.edges());
        Map<Long, Account> changedAccounts = new HashMap<>();
        List<Truth.Revision> written = new ArrayList<>();
        boolean answers = false;
        for (Command command : commands) {
            Pair pair = command.pair();
            Account account =
                    changedAccounts.getOrDefault(pair.from(), locked.accounts().get(pair.from()));
            if (account == null) {
                outcomes.add(Optional.empty());
                continue;
            }
            Edge before = edges.computeIfAbsent(pair, Edge::absent);
            boolean erased =
                    locked.erased().contains(pair.from()) || locked.erased().contains(pair.to());
            try {
                State after = applyOnce(new State(account, before, erased), command, now, locked);
                if (after.account().sequence() != account.sequence()) {
                    changedAccounts.put(pair.from(), after.account());
                    edges.put(pair, after.edge());
                    written.add(
                            new Truth.Revision(after.edge(), command.change().cause()));
                }
                boolean changed = !after.edge().link().equals(before.link());
                outcomes.add(Optional.of(new Outcome.Done(after.edge(), changed, Token.NONE)));
                answers = true;
            } catch (RefusedException e) {
                outcomes.add(Optional.of(new Outcome.Refused(e)));
            }
        }
        return new Truth.Update(changedAccounts.values(), written, answers);
    }

    /** A message that comes again changes nothing, and is refused again if it was the first time. */
    private State applyOnce(State state, Command command, long now, Truth.Locked locked) {
        Message message = command.message();
        if (message == null) {
            return rules.apply(state, command, now);
        }
        Receipts receipts =
                Objects.requireNonNull(locked.receipts().get(message.delivery().log()));
        if (!receipts.admit(message)) {
            receipts.refusalOf(message).ifPresent(refusal -> {
                throw new RefusedException(refusal, "The command was refused when it first came");
            });
            return state;
        }
        try {
            return rules.apply(state, command, now);
        } catch (RefusedException e) {
            receipts.refuse(message, e.refusal());
            throw e;
        }
    }
}
