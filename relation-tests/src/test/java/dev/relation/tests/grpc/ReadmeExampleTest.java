package dev.relation.tests.grpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.client.RelationClient;
import dev.relation.tests.SharedService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ReadmeExampleTest {
    private static final Path SOURCE = Path.of("src/test/java/dev/relation/tests/grpc/ReadmeExampleTest.java");

    private static void example(String address, String token, long ada, long grace) {
        // README start
        try (var relation = RelationClient.connect(address, token)) {
            relation.follow(ada, grace);
            relation.followers(grace).stream().limit(20).forEach(System.out::println);
            System.out.println(relation.counts(grace).followers());
        }
        // README end
    }

    @Test
    void theExamplePrintsTheNewFollower() {
        SharedService service = SharedService.get();
        long ada = service.newUser();
        var printed = new ByteArrayOutputStream();
        PrintStream console = System.out;
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            example(service.grpc(), service.tokens().service(), ada, service.newUser());
        } finally {
            System.setOut(console);
        }
        assertThat(printed.toString(UTF_8).lines())
                .anyMatch(line -> line.startsWith("Entry[userId=" + ada + ", since="))
                .contains("1");
    }

    @Test
    void theDocsShowThisVeryExample() throws IOException {
        String example = Files.readAllLines(SOURCE).stream()
                .dropWhile(line -> !line.strip().equals("// README start"))
                .skip(1)
                .takeWhile(line -> !line.strip().equals("// README end"))
                .collect(Collectors.joining("\n"))
                .stripIndent();
        assertThat(example).hasLineCount(5);
        assertThat(Path.of("../docs/grpc.md")).content(UTF_8).contains(example);

        assertThat(Path.of("../README.md")).content(UTF_8).contains(example);
    }
}
