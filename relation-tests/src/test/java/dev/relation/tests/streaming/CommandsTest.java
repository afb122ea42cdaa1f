package dev.relation.tests.streaming;

import static dev.relation.tests.Patience.answerOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.BatchResult;
import dev.relation.core.service.Intake;
import dev.relation.core.write.Action;
import dev.relation.core.write.PairCommand;
import dev.relation.core.write.Standings;
import dev.relation.core.write.receipt.Delivery;
import dev.relation.core.write.receipt.Message;
import dev.relation.tests.Outage;
import dev.relation.tests.contract.Backend;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CommandsTest {
    private static final String COMMANDS = "relation.commands";

    private final Backend backend = new Backend();
    private final long ada = backend.newUserOn(0);
    private final long grace = backend.newUserOn(1);
    private final Topic dead = new Topic(COMMANDS + ".dead");
    private final KafkaProducer<String, String> producer = new KafkaProducer<>(
            Map.of("bootstrap.servers", Topic.address()), new StringSerializer(), new StringSerializer());

    @AfterEach
    void close() {
        producer.close();
        dead.close();
    }

    @Test
    void commandsApplyInOrderAndBadOnesGoToTheDeadLettersWithTheirReason() {
        send(command("follow", ada, grace));
        send("{not json");
        send(null);
        send("null");
        send(command("follow", ada, ada));
        send(command("poke", ada, grace));
        send("{\"action\":\"follow\",\"userId\":1,\"otherId\":\"2\"}");
        send("x".repeat(900_000));
        send(command("block", grace, ada));
        send(command("follow", ada, grace));
        send(command("unblock", grace, ada));
        send(command("follow", grace, ada));

        await().until(() -> link(grace, ada).following());
        assertThat(link(ada, grace)).isEqualTo(Link.NONE);
        List<ConsumerRecord<String, String>> letters = new ArrayList<>();
        await().until(() -> letters.addAll(dead.read()) && letters.size() >= 8);
        assertThat(letters)
                .map(letter -> header(letter, "relation-code") + ": " + header(letter, "relation-reason"))
                .satisfiesExactly(
                        startsWith("invalid: command is not valid JSON"),
                        startsWith("invalid: command is required"),
                        startsWith("invalid: command is required"),
                        startsWith("self: "),
                        startsWith("invalid: action must be one of"),
                        startsWith("invalid: userId must be a string"),
                        startsWith("too_large: "),
                        startsWith("blocked: "));
        assertThat(letters.getFirst().value()).isEqualTo("{not json");
    }

    @Test
    void aRedeliveryUndoesNoLaterWriteWhetherItChangedSomethingOrNothingOrWasRefused() {
        long alan = backend.newUser();
        long edsger = backend.newUser();
        backend.act(ada, Action.FOLLOW, alan);
        backend.act(edsger, Action.BLOCK, ada);
        var delivery = new Delivery(ada, Map.of(0L, 1L, 2L, 1L));
        List<Long> others = List.of(grace, alan, edsger);
        List<Supplier<PairCommand>> follows = IntStream.range(0, 3)
                .<Supplier<PairCommand>>mapToObj(
                        i -> () -> new PairCommand(Action.FOLLOW, ada, others.get(i)).from(new Message(delivery, i)))
                .toList();
        Intake intake = backend.bean(Intake.class);
        assertThat(intake.apply(follows).getLast()).isInstanceOf(BatchResult.Refused.class);
        assertThat(link(ada, grace).following()).isTrue();

        backend.act(edsger, Action.UNBLOCK, ada);
        others.forEach(other -> backend.act(ada, Action.UNFOLLOW, other));

        assertThat(intake.apply(follows))
                .map(result -> result instanceof BatchResult.Refused(RefusedException reason)
                        ? reason.refusal().code()
                        : "passed")
                .containsExactly("passed", "passed", "blocked");
        assertThat(others).noneMatch(other -> link(ada, other).following());
    }

    @Test
    void commandsWaitOutAShardsOutageAndNoneIsADeadLetter() {
        long alan = backend.newUserOn(0);
        try (var outage = new Outage()) {
            outage.freeze("mysql-1");
            // The follow needs the frozen shard, and the unfollow does not, so it could overtake.
            send(command("mute", ada, alan));
            send(command("follow", ada, grace));
            send(command("unfollow", ada, grace));
            send(command("mute", ada, grace));
            producer.flush();
            await().until(() -> link(ada, alan).muting());
            await().during(Duration.ofSeconds(3)).until(() -> !link(ada, grace).muting());
        }

        await().until(() -> link(ada, grace).muting());
        assertThat(link(ada, grace).following()).isFalse();
        assertThat(dead.read()).isEmpty();
    }

    private void send(String message) {
        var _ = producer.send(new ProducerRecord<>(COMMANDS, Long.toString(ada), message));
    }

    private Link link(long from, long to) {
        return answerOf(() -> backend.bean(Standings.class).of(new Pair(from, to)))
                .link();
    }

    private static String command(String action, long user, long other) {
        return "{\"action\":\"%s\",\"userId\":\"%d\",\"otherId\":\"%d\"}".formatted(action, user, other);
    }

    private static String header(ConsumerRecord<String, String> letter, String name) {
        return new String(letter.headers().lastHeader(name).value(), StandardCharsets.UTF_8);
    }

    private static Consumer<String> startsWith(String start) {
        return text -> assertThat(text).startsWith(start);
    }
}
