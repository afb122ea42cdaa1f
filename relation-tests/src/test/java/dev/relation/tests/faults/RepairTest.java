package dev.relation.tests.faults;

import static dev.relation.tests.Patience.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.relation.core.lane.Barrier;
import dev.relation.core.reconcile.Findings;
import dev.relation.core.service.admin.Operations;
import dev.relation.tests.contract.Backend;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepairTest {
    private static final OptionalLong EVERYTHING = OptionalLong.empty();

    private final Backend backend = new Backend();
    private final Operations operations = backend.bean(Operations.class);

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "TOTALS")
    void damageToOneUserIsFoundAndMendedAtNoOtherUsersCost(Damage damage) {
        Scene scene = Scene.of(backend);
        OptionalLong star = OptionalLong.of(scene.star());
        damage.strike(scene);

        assertThat(differences(star, false)).containsEntry(damage.report, 1L);
        assertThat(differences(star, true)).containsKey(damage.report);

        scene.assertSound();
    }

    @Test
    void damageEverywhereIsFoundAndMendedInOneRun() {
        Map<Damage, Scene> scenes = Maps.toMap(List.of(Damage.values()), _ -> Scene.of(backend));
        scenes.forEach(Damage::strike);

        // A count also differs where the list that it counts is damaged, and so does Redis.
        assertThat(differences(EVERYTHING, false))
                .containsEntry("follower", 4L)
                .containsEntry("counts", 6L)
                .containsEntry("neo4j", 3L)
                .hasEntrySatisfying("redis", count -> assertThat(count).isGreaterThanOrEqualTo(2));
        assertThat(operations.verify(Backend.ADMIN, EVERYTHING, true))
                .filteredOn(findings -> !findings.copy().equals("search"))
                .allMatch(findings -> findings.repaired() > 0 && findings.repaired() == findings.differences());

        scenes.values().forEach(Scene::assertSound);
        assertThat(differences(EVERYTHING, false)).isEmpty();
    }

    @Test
    void noFalseDifferenceIsReportedWhileWritesGoOn() {
        try (var churn = new Churn(backend)) {
            int before = churn.changes();

            assertThat(differences(EVERYTHING, false)).isEmpty();
            churn.users.forEach(user ->
                    assertThat(differences(OptionalLong.of(user), false)).isEmpty());
            assertThat(churn.changes()).isGreaterThan(before);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"follower", "redis", "neo4j", "local", "kafka", "search"})
    void aRebuildUnderWritesConvergesAndMendsItsCopy(String copy) {
        Map<Damage, Scene> scenes = Maps.toMap(
                Stream.of(Damage.values())
                        .filter(damage -> damage.copy().equals(copy))
                        .toList(),
                _ -> Scene.of(backend));
        scenes.forEach(Damage::strike);
        var churn = new Churn(backend);

        try (churn) {
            operations.rebuild(Backend.ADMIN, copy);
            eventually(() -> backend.bean(Barrier.class)
                    .await(lane -> lane.copy().label().equals(copy), Duration.ofMinutes(1)));
        }
        backend.sync();

        Scene.assertSound(backend, churn.users);
        scenes.values().forEach(Scene::assertSound);
    }

    private Map<String, Long> differences(OptionalLong user, boolean repair) {
        return operations.verify(Backend.ADMIN, user, repair).stream()
                .filter(findings -> findings.differences() > 0)
                .collect(toMap(Findings::copy, Findings::differences));
    }
}
