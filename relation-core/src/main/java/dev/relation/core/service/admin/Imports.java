package dev.relation.core.service.admin;

import com.google.common.collect.Lists;
import dev.relation.core.access.Policy;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.RelationKind;
import dev.relation.core.lane.Backpressure;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.Call;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Imported;
import dev.relation.core.write.Outcome;
import dev.relation.core.write.Truth;
import dev.relation.core.write.job.JobStore;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/** Brings relations from another system into a live service, through the normal write path. */
public final class Imports {
    public static final int MAX_ITEMS = 10_000;

    private static final int CHUNK = 2000;

    /** {@code user} has the relation to {@code other}, since the given time or else from now. */
    public record Fact(RelationKind kind, long user, long other, OptionalLong since) {
        public Fact {
            if (since.orElse(0) < 0 || since.orElse(0) > Change.Import.latestTime()) {
                throw RefusedException.invalid("since", "must be from 1970 to a day from now");
            }
        }

        public static Fact follow(long user, long other) {
            return new Fact(RelationKind.FOLLOW, user, other, OptionalLong.empty());
        }
    }

    /** What one call brings in, in this order. */
    public record Shipment(List<Long> erasedUsers, List<Long> privateUsers, List<Fact> facts) {
        public static Shipment of(List<Fact> facts) {
            return new Shipment(List.of(), List.of(), facts);
        }
    }

    private final EdgeWriter writer;
    private final Truth truth;
    private final JobStore jobs;
    private final Backpressure lanes;

    public Imports(EdgeWriter writer, Truth truth, JobStore jobs, Backpressure lanes) {

        this.writer = writer;
        this.truth = truth;
        this.jobs = jobs;
        this.lanes = lanes;
    }

    /** After a refusal some of the shipment may be in, and sending all of it again is safe. */
    public Imported add(Call call, Shipment shipment) {
        Policy.requireAdmin(call.caller());
        if (shipment.erasedUsers().size()
                        + shipment.privateUsers().size()
                        + shipment.facts().size()
                > MAX_ITEMS) {
            throw new RefusedException(Refusal.TOO_LARGE, "One call imports at most " + MAX_ITEMS + " items");
        }
        List<Fact> facts = shipment.facts().stream()
                .filter(fact -> fact.user() != fact.other())
                .toList();
        Imported result = new Imported(0, 0, shipment.facts().size() - facts.size(), 0)
                .plus(addUsers(shipment.erasedUsers(), jobs::importErased))
                .plus(addUsers(shipment.privateUsers(), truth::importPrivate));
        for (List<Fact> chunk : Lists.partition(facts, CHUNK)) {
            result = result.plus(addFacts(chunk));
        }
        return result;
    }

    private static Imported addUsers(List<Long> users, Function<Set<Long>, Imported> add) {
        Set<Long> distinct = Set.copyOf(users);
        return add.apply(distinct).plus(new Imported(0, users.size() - distinct.size(), 0, 0));
    }

    private Imported addFacts(List<Fact> facts) {
        List<Outcome> outcomes = writer.writeAll(Lists.transform(
                facts,
                fact -> new Command(
                        new Pair(fact.user(), fact.other()), new Change.Import(fact.kind(), fact.since()))));
        List<Command> blockNotes = new ArrayList<>();
        Token token = Token.NONE;
        long imported = 0;
        long present = 0;
        for (int i = 0; i < facts.size(); i++) {
            Outcome.Done done = outcomes.get(i).orThrow();
            RelationKind kind = facts.get(i).kind();
            imported += done.changed() ? 1 : 0;
            present += kind.isMetBy(done.edge().link()) ? 1 : 0;
            token = token.and(done.token());
            if (kind == RelationKind.BLOCK) {
                blockNotes.add(Command.noteBlock(done.edge()));
            }
        }
        writer.writeAll(blockNotes).forEach(Outcome::orThrow);
        lanes.keepUpWith(token);
        return new Imported(imported, present - imported, 0, facts.size() - present);
    }
}
