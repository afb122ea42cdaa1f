package dev.relation.tests.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.tests.SharedService;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** {@code -Dmodel.seed=N} plays other games, and {@code -Dmodel.games=N} more of them. */
class RandomCommandsTest {
    private static final long FIRST_SEED = Long.getLong("model.seed", 1);
    private static final int GAMES = Integer.getInteger("model.games", 3);
    private static final int USERS = 6;
    private static final int STEPS = 200;

    private final SharedService service = SharedService.get();

    @Test
    void grpcAndEveryStoreAgreeWithTheModel() {
        try (Protocol grpc = new OverGrpc(service.grpc())) {
            play(grpc, FIRST_SEED);
        }
    }

    @Test
    void restAndEveryStoreAgreeWithTheModel() {
        try (Protocol rest = new OverRest(service.url().toString())) {
            play(rest, FIRST_SEED + GAMES);
        }
    }

    private void play(Protocol protocol, long firstSeed) {
        Set<String> refusals = new HashSet<>();
        for (long seed = firstSeed; seed < firstSeed + GAMES; seed++) {
            List<Long> users = service.newUsers(USERS);
            Game game = new Game(protocol, service.tokens(), users, seed);
            try {
                game.play(STEPS);
            } catch (AssertionError e) {
                throw new AssertionError("Seed " + seed + ": " + e.getMessage(), e);
            }
            refusals.addAll(game.refusals());
        }
        assertThat(refusals)
                .as("the games reach every rule")
                .containsExactlyInAnyOrder("self", "blocked", "no_request", "erased", "version_conflict");
    }
}
