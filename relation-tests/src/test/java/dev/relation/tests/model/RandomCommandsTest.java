package dev.relation.tests.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.tests.SharedService;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** {@code -Dmodel.seed=N} plays other games, and {@code -Dmodel.games=N} more of them. */
class RandomCommandsTest {
    private static final long FIRST_SEED = Long.getLong("model.seed", 1);
    private static final int GAMES = Integer.getInteger("model.games", 3);
    private static final int AT_ONCE = 3;
    private static final int USERS = 6;
    private static final int STEPS = 200;

    private final SharedService service = SharedService.get();

    @Test
    void grpcAndEveryStoreAgreeWithTheModel() {
        playSideBySide(() -> new OverGrpc(service.grpc()), FIRST_SEED);
    }

    @Test
    void restAndEveryStoreAgreeWithTheModel() {
        playSideBySide(() -> new OverRest(service.url().toString()), FIRST_SEED + GAMES);
    }

    private void playSideBySide(Supplier<Protocol> protocol, long firstSeed) {
        assertThat(LongStream.range(firstSeed, firstSeed + GAMES)
                        .boxed()
                        .gather(Gatherers.mapConcurrent(AT_ONCE, seed -> play(protocol, seed)))
                        .flatMap(Set::stream)
                        .distinct())
                .as("the games reach every rule")
                .containsExactlyInAnyOrder("self", "blocked", "no_request", "erased", "version_conflict");
    }

    /** Gives the codes of the game's refusals. */
    private Set<String> play(Supplier<Protocol> protocol, long seed) {
        try (Protocol own = protocol.get()) {
            var game = new Game(own, service.tokens(), service.newUsers(USERS), seed);
            game.play(STEPS);
            return game.refusals();
        } catch (AssertionError e) {
            throw new AssertionError("Seed " + seed + ": " + e.getMessage(), e);
        }
    }
}
