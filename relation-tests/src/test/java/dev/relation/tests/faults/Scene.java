package dev.relation.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Stats;
import dev.relation.core.write.Action;
import dev.relation.tests.contract.Backend;
import java.util.List;

/** A star with a fan on each shard, who follows an idol on the other shard. Redis has them all cached. */
record Scene(Backend backend, long star, long fan, long nearFan, long idol) {
    static Scene of(Backend backend) {
        var scene = new Scene(
                backend, backend.newUserOn(0), backend.newUserOn(1), backend.newUserOn(0), backend.newUserOn(1));
        backend.importFans(List.of(scene.fan, scene.nearFan), scene.star);
        backend.act(scene.star, Action.FOLLOW, scene.idol);
        backend.sync();
        scene.users().forEach(user -> backend.assertTrue(Source.REDIS, user, scene.users()));
        return scene;
    }

    List<Long> users() {
        return List.of(star, fan, nearFan, idol);
    }

    void assertSound() {
        assertSound(backend, users());
    }

    /** For users who have relations only with each other. */
    static void assertSound(Backend backend, List<Long> users) {
        for (Source store : Backend.STORES) {
            users.forEach(user -> backend.assertTrue(store, user, users));
        }
        for (int shard : backend.bean(SlotMap.class).shards()) {
            assertThat(backend.bean(CountLedger.class).excess(shard))
                    .as("excess in the totals")
                    .isEqualTo(Stats.ZERO);
        }
    }
}
