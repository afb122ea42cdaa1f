package dev.relation.stack;

import static dev.relation.stack.plan.Extra.KAFKA;
import static dev.relation.stack.plan.Extra.SEARCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.stack.member.Member;
import dev.relation.stack.plan.Plan;
import dev.relation.stack.plan.RedisShape;
import dev.relation.stack.plan.ServerSettings;
import dev.relation.stack.plan.Shape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plans only: nothing is started. */
class ExtrasTest {
    private static final StackOptions PLAIN = StackOptions.defaults();
    private static final StackOptions BOTH = PLAIN.withExtras(KAFKA, SEARCH);

    private final Plan plain = Plan.generate(8080, Shape.DEFAULT);

    @TempDir
    Path home;

    @Test
    void aStackWithoutThemHasNeitherTheirPortsNorTheirSettings() {
        assertThat(plain.lastPort()).isEqualTo(8085);
        assertThat(settings(plain).keySet()).noneMatch(key -> key.contains("kafka") || key.contains("search"));
    }

    @Test
    void eachBringsItsOwnMemberAndSettings() {
        Plan kafka = replan(plain, PLAIN.withExtras(KAFKA));
        Plan search = replan(plain, PLAIN.withExtras(SEARCH));

        assertThat(members(kafka)).extracting(Member::name).contains("kafka").doesNotContain("search");
        assertThat(settings(kafka))
                .containsEntry("relation.kafka.enabled", "true")
                .containsEntry("spring.kafka.bootstrap-servers", "127.0.0.1:8100")
                .doesNotContainKey("relation.search.url");
        assertThat(members(search)).extracting(Member::name).contains("search").doesNotContain("kafka");
        assertThat(settings(search))
                .containsEntry("relation.search.url", "http://127.0.0.1:8102")
                .doesNotContainKey("relation.kafka.enabled");
    }

    @Test
    void addingThemOrAnInstanceMovesNoPort() {
        Plan both = replan(plain, BOTH);
        Plan larger = replan(both, PLAIN.withInstances(Shape.MAX_INSTANCES));

        assertThat(settings(both)).containsAllEntriesOf(settings(plain));
        assertThat(settings(larger)).isEqualTo(settings(both));
    }

    @Test
    void theLargestShapeSharesNoPort() {
        Shape shape =
                new Shape(Shape.MAX_SHARDS, Shape.MAX_INSTANCES, RedisShape.CLUSTER, true, true, Set.of(KAFKA, SEARCH));
        Plan plan = Plan.generate(8080, shape);

        assertThat(members(plan).stream().flatMap(member -> member.ports().stream()))
                .doesNotHaveDuplicates()
                .allMatch(port -> 8080 <= port && port <= plan.lastPort());
    }

    @Test
    void theyAreRememberedUntilTheyAreRemoved() throws IOException {
        Path file = home.resolve("stack.properties");
        replan(replan(plain, PLAIN.withExtras(KAFKA)), PLAIN.withExtras(SEARCH)).save(file);
        Plan saved = Plan.load(file);

        assertThat(replan(saved, PLAIN).shape().extras()).containsExactly(KAFKA, SEARCH);
        assertThat(replan(saved, PLAIN.withoutExtras(KAFKA)).shape().extras()).containsExactly(SEARCH);
    }

    @Test
    void withAndWithoutTheSameIsRefused() {
        assertThatThrownBy(() -> replan(plain, BOTH.withoutExtras(SEARCH)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("with and without search");
    }

    private Plan replan(Plan present, StackOptions options) {
        return new Replanning(home, Members.of(home, present, PLAIN)).planFor(options);
    }

    private static Map<String, String> settings(Plan plan) {
        return ServerSettings.of(plan, plan.instances().getFirst(), Map.of());
    }

    private List<Member> members(Plan plan) {
        return Members.of(home, plan, PLAIN).all();
    }
}
