package dev.relation.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.service.Reads;
import dev.relation.core.service.Writes;
import dev.relation.core.write.Action;
import dev.relation.tests.contract.Backend;
import dev.relation.tests.mysql.Sql;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Users whose writes after a backup of mysql-0 leave that backup at odds with mysql-1 and with every copy. */
final class Divergence {
    private final Backend backend;
    private final Map<String, Long> users = new ConcurrentHashMap<>();

    /** What comes before the backup. */
    Divergence(Backend backend) {
        this.backend = backend;
        backend.act(on(0, "fickle"), Action.FOLLOW, on(1, "old idol"));
        backend.act(on(0, "pest"), Action.FOLLOW, on(1, "victim"));
        backend.act(on(1, "pardoned"), Action.FOLLOW, on(0, "blocker"));
        for (int shard : List.of(0, 1)) {
            backend.act(on(shard, "erased"), Action.FOLLOW, on(1 - shard, "friend"));
            backend.act(on(1 - shard, "friend"), Action.FOLLOW, on(shard, "erased"));
        }
        backend.sync();
    }

    /** What comes after it, and is then cached everywhere. */
    void goOn() {
        backend.act(on(0, "fickle"), Action.UNFOLLOW, on(1, "old idol"));
        backend.act(on(0, "fickle"), Action.FOLLOW, on(1, "new idol"));
        backend.act(on(1, "new idol"), Action.FOLLOW, on(0, "fickle"));
        backend.act(on(1, "victim"), Action.BLOCK, on(0, "pest"));
        backend.act(on(0, "blocker"), Action.BLOCK, on(1, "pardoned"));
        for (int shard : List.of(0, 1)) {
            backend.bean(Writes.class).erase(Backend.ADMIN, on(shard, "erased"));
        }
        backend.sync();
        assertSound();
    }

    /** As if the backup had caught an erasure after its markers, and the mirror had never seen the lost block. */
    void hideTheTraces() {
        Sql.ofService(0).run("INSERT INTO erased VALUES (%d)".formatted(on(1, "erased")));
        Sql.ofService(1).run("DELETE FROM follower WHERE from_id = %d".formatted(on(0, "blocker")));
    }

    /** Once mysql-0 is back at the backup, and mysql-1 is not. */
    void assertMended() {
        assertThat(following(on(0, "fickle"))).containsExactly(on(1, "old idol"));
        assertThat(following(on(1, "new idol"))).containsExactly(on(0, "fickle"));
        assertThat(following(on(0, "pest"))).isEmpty();
        assertThat(following(on(1, "pardoned"))).isEmpty();
        for (int shard : List.of(0, 1)) {
            long erased = on(shard, "erased");
            for (int server : List.of(0, 1)) {
                assertThat(Sql.ofService(server).run("""
                                SELECT 'following' FROM following WHERE %1$d IN (from_id, to_id)
                                UNION SELECT 'follower' FROM follower WHERE %1$d IN (from_id, to_id)
                                UNION SELECT 'marker' FROM erased WHERE user_id = %1$d
                                """.formatted(erased)))
                        .as("what mysql-%d has of the erased user of mysql-%d", server, shard)
                        .containsExactly("marker");
            }
        }
        assertSound();
        assertThatThrownBy(() -> backend.act(on(0, "pest"), Action.FOLLOW, on(1, "victim")))
                .hasMessageContaining("blocks");
        assertThat(backend.act(on(1, "pardoned"), Action.FOLLOW, on(0, "blocker"))
                        .changed())
                .isTrue();
    }

    private void assertSound() {
        List<Long> all = List.copyOf(users.values());
        Scene.assertSound(backend, all);
        for (long user : all) {
            for (Side side : Side.values()) {
                assertThat(served(user, side)).isEqualTo(backend.trueList(user, side, all));
            }
        }
    }

    private List<Long> following(long user) {
        return served(user, Side.OUT).stream().map(Entry::userId).toList();
    }

    /** As a caller gets it, which is from the instance's memory. */
    private List<Entry> served(long user, Side side) {
        return backend.bean(Reads.class)
                .list(Backend.ADMIN, user, ListKind.follows(side), PageRequest.of(null, null))
                .value()
                .items();
    }

    private long on(int shard, String name) {
        return users.computeIfAbsent(name + shard, _ -> backend.newUserOn(shard));
    }
}
