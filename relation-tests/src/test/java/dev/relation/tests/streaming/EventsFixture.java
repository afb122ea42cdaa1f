package dev.relation.tests.streaming;

import dev.relation.tests.contract.Backend;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Each test has two new users, and hears the events from its start on. */
abstract class EventsFixture {
    final Backend backend = new Backend();
    final long ada = backend.newUserOn(0);
    final long grace = backend.newUserOn(1);
    Topic topic;

    @BeforeEach
    void listen() {
        backend.sync();
        topic = new Topic("relation.events");
    }

    @AfterEach
    void close() {
        topic.close();
    }

    List<JsonNode> events() {
        backend.sync();
        // A consumer sees a transaction a moment after it has been committed, and at the latest once the next has.
        backend.sync();
        return topic.read().stream()
                .map(record -> JsonMapper.shared().readTree(record.value()))
                .toList();
    }

    static Stream<JsonNode> of(List<JsonNode> events, long user) {
        return events.stream()
                .filter(event -> event.at("/data/userId").asString("").equals(Long.toString(user)));
    }

    static List<String> story(List<JsonNode> events, long user) {
        return of(events, user)
                .map(event -> event.required("type").asString().replace("relation.", "") + " by "
                        + event.at("/data/cause").asString()
                        + (event.get("data").has("accepted") ? ", accepted" : ""))
                .toList();
    }
}
