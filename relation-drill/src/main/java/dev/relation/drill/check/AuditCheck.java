package dev.relation.drill.check;

import com.google.common.collect.Iterables;
import dev.relation.drill.history.Answer;
import dev.relation.drill.history.Audit;
import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Question;
import dev.relation.drill.history.Read;
import dev.relation.drill.history.Status;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Checks that, at rest, the truth holds every write, each copy equals it, and counts equal lengths. */
record AuditCheck(Model model, Consumer<Violation> found) {
    private static final Set<ListKind> MIRRORED = EnumSet.of(ListKind.FOLLOWERS, ListKind.REQUESTS);

    void check(Audit audit) {
        Map<Question, Read> truth = new HashMap<>();
        for (Read read : audit.truth()) {
            truth.put(read.question(), read);
            boolean isMirrored = !(read.question() instanceof Question.Walk walk) || MIRRORED.contains(walk.kind());
            checkExact(read, isMirrored ? Promise.P2 : Promise.P1);
            if (read.question() instanceof Question.Walk walk && read.answer() instanceof Answer.Pages pages) {
                checkLength(audit, walk, pages.entries().size());
                if (walk.kind() == ListKind.REQUESTS
                        && !pages.entries().isEmpty()
                        && model.accounts().wentPublic(walk.user(), View.exact(read.span()))) {
                    found.accept(new Violation(Promise.P2, read + " has requests to a public account: " + pages));
                }
            }
        }
        for (Read read : audit.copies()) {
            checkExact(read, Promise.P2);
            Answer expected = Objects.requireNonNull(truth.get(read.question())).answer();
            if (!read.answer().equals(expected)) {
                found.accept(new Violation(
                        Promise.P2, read + " differs from MySQL: " + difference(read.answer(), expected)));
            }
        }
    }

    private void checkExact(Read read, Promise promise) {
        if (read.answer() instanceof Answer.Failed(Status status)) {
            found.accept(new Violation(Promise.P2, read + " failed after a sync: " + status));
        }
        View view = View.exact(read.span());
        new ReadCheck(model, read, promise, view, view, found).check();
    }

    private void checkLength(Audit audit, Question.Walk list, int length) {
        for (Read read : Iterables.concat(audit.truth(), audit.copies())) {
            if (read.question().user() == list.user()
                    && read.answer() instanceof Answer.Counts counts
                    && ((list.kind() == ListKind.FOLLOWING && counts.following() != length)
                            || (list.kind() == ListKind.FOLLOWERS && counts.followers() != length))) {
                found.accept(new Violation(
                        Promise.P3, "%s gave %s, but %s has %d entries".formatted(read, counts, list.kind(), length)));
            }
        }
    }

    private static String difference(Answer found, Answer expected) {
        if (found instanceof Answer.Pages ours && expected instanceof Answer.Pages theirs) {
            return "it adds " + without(ours, theirs) + " and lacks " + without(theirs, ours);
        }
        return found + " against " + expected;
    }

    private static List<Answer.Entry> without(Answer.Pages all, Answer.Pages some) {
        Set<Answer.Entry> taken = Set.copyOf(some.entries());
        return all.entries().stream()
                .filter(entry -> !taken.contains(entry))
                .limit(5)
                .toList();
    }
}
