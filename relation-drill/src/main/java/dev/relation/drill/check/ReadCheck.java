package dev.relation.drill.check;

import com.google.common.collect.Lists;
import dev.relation.drill.history.Answer;
import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Question;
import dev.relation.drill.history.Read;
import dev.relation.drill.history.Value;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Checks that one answer shows a state that the writes allow.
 *
 * @param promise the one that a wrong answer breaks, unless a more particular one does
 * @param ofFollowing what it may show of the user's following list and count
 * @param ofRest what it may show of all else
 */
record ReadCheck(Model model, Read read, Promise promise, View ofFollowing, View ofRest, Consumer<Violation> found) {
    private static final Comparator<Answer.Entry> OLDEST_FIRST =
            Comparator.comparingLong(Answer.Entry::since).thenComparingLong(Answer.Entry::user);

    void check() {
        switch (read.answer()) {
            case Answer.Pages pages -> checkWalk((Question.Walk) read.question(), pages);
            case Answer.Counts counts -> {
                checkCount(ListKind.FOLLOWING, counts.following());
                checkCount(ListKind.FOLLOWERS, counts.followers());
            }
            case Answer.Relationships answer ->
                checkRelationships((Question.Relationships) read.question(), answer.items());
            case Answer.Failed _ -> {}
        }
    }

    private void checkWalk(Question.Walk walk, Answer.Pages pages) {
        checkShape(walk, pages);
        View view = viewOf(walk.kind());
        Set<Long> seen = new HashSet<>();
        for (Answer.Entry entry : pages.entries()) {
            Fact.behind(walk, entry.user()).forEach(fact -> checkShown(fact, view));
            if (!seen.add(entry.user()) && stood(walk, entry.user())) {
                report(Promise.P5, "gave " + entry.user() + " twice");
            }
        }
        for (long other : model.acquaintancesOf(walk.user())) {
            if (!seen.contains(other) && stood(walk, other)) {
                report(
                        promise == Promise.P4 && pages.pages().size() > 1 ? Promise.P5 : promise,
                        "left out " + other
                                + Fact.behind(walk, other).stream()
                                        .map(fact -> model.evidence(fact.cell(), view))
                                        .collect(Collectors.joining()));
            }
        }
    }

    private void checkShape(Question.Walk walk, Answer.Pages pages) {
        List<Answer.Entry> entries = pages.entries();
        IntStream.range(1, entries.size())
                .filter(i -> OLDEST_FIRST.compare(entries.get(i - 1), entries.get(i)) <= 0)
                .findFirst()
                .ifPresent(i -> report(Promise.P5, "gave " + entries.get(i) + " after " + entries.get(i - 1)));
        List<Integer> sizes = pages.pages().stream().map(List::size).toList();
        if (sizes.getLast() > walk.limit()
                || sizes.stream().limit(sizes.size() - 1L).anyMatch(size -> size != walk.limit())) {
            report(Promise.P5, "gave pages of " + sizes);
        }
    }

    private void checkCount(ListKind kind, long count) {
        var list = new Question.Walk(read.question().user(), kind, 1);
        Set<Long> others = model.acquaintancesOf(list.user());
        long least = others.stream().filter(other -> stood(list, other)).count();
        long most = others.stream()
                .filter(other -> model.allows(Fact.behind(list, other).getFirst(), viewOf(kind)))
                .count();
        if (count < least || count > most) {
            report(
                    count < 0 || promise != Promise.P4 ? Promise.P3 : promise,
                    "counted %d %s, not %d to %d".formatted(count, kind, least, most));
        }
    }

    private void checkRelationships(Question.Relationships question, List<Answer.Relationship> items) {
        if (!Lists.transform(items, Answer.Relationship::other).equals(question.others())) {
            report(promise, "answered for other users: " + items);
        }
        long user = question.user();
        for (Answer.Relationship item : items) {
            checkShown(new Fact(Cell.follow(user, item.other()), item.out()), ofRest);
            checkShown(new Fact(Cell.follow(item.other(), user), item.in()), ofRest);
            checkShown(new Fact(Cell.block(user, item.other()), Value.of(item.blocking(), false)), ofRest);
            checkShown(new Fact(Cell.block(item.other(), user), Value.of(item.blockedBy(), false)), ofRest);
            checkShown(new Fact(Cell.mute(user, item.other()), Value.of(item.muting(), false)), ofRest);
        }
    }

    private void checkShown(Fact fact, View view) {
        if (!model.allows(fact, view)) {
            report(
                    model.crossesBar(fact, view) ? Promise.P6 : promise,
                    "showed that " + fact + model.evidence(fact.cell(), view));
        }
    }

    /** Whether the entry was in the list in every state that the read may show. */
    private boolean stood(Question.Walk list, long entry) {
        return Fact.behind(list, entry).stream().allMatch(fact -> model.requires(fact, viewOf(list.kind())));
    }

    private View viewOf(ListKind kind) {
        return kind == ListKind.FOLLOWING ? ofFollowing : ofRest;
    }

    private void report(Promise broken, String what) {
        found.accept(new Violation(broken, read + " " + what));
    }
}
