package dev.relation.drill;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.relation.drill.check.Violation;
import dev.relation.drill.history.Event;
import dev.relation.drill.history.History;
import dev.relation.stack.Stack;
import dev.relation.stack.member.Member;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What it takes to explain a violation or a missed target: the logs of a stack, and all that its clients saw. */
final class Evidence {
    private Evidence() {}

    /** Gives the new folder, which outlasts the stack. */
    static Path keep(long seed, Stack stack, History history, List<Violation> violations) throws IOException {
        Path folder = Files.createTempDirectory("relation-drill-seed-" + seed + "-");
        for (Member member : stack.members()) {
            Files.copy(member.log(), folder.resolve(member.name() + ".log"));
        }
        Files.write(folder.resolve("violations.txt"), Lists.transform(violations, Violation::toString));
        Stream<String> events = Stream.of(history.writes(), history.reads())
                .flatMap(List::stream)
                .map(Object::toString);
        Stream<String> outages = history.outages().stream().map(outage -> outage.span() + " " + outage.fault());
        Stream<String> move = history.move().stream().map(moved -> moved.span() + " move to " + moved.to());
        if (history.published().isPresent()) {
            Files.write(
                    folder.resolve("events.txt"),
                    Lists.transform(history.published().get().events(), Event::toString));
        }
        Files.write(
                folder.resolve("history.txt"),
                Streams.concat(events, outages, move).sorted().toList());
        return folder;
    }
}
