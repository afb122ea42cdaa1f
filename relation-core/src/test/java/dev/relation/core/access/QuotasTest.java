package dev.relation.core.access;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class QuotasTest {
    private static final Caller ADA = new Caller.User(1);

    private final Quotas quotas = new Quotas(1, 100, 1);

    @Test
    void aUserWhoHasSpentTheirBurstIsToldWhenToComeBack() {
        quotas.admit(ADA, 1000);

        var refused = catchThrowableOfType(RefusedException.class, () -> quotas.admit(ADA, 100));

        assertThat(refused.refusal()).isEqualTo(Refusal.RATE_LIMITED);
        assertThat(refused.retryAfter().orElseThrow()).isBetween(Duration.ofSeconds(90), Duration.ofSeconds(100));
    }

    @Test
    void aCallThatIsChargedInTwoPartsCostsNoMoreThanABurst() {
        quotas.admit(ADA, 1);
        quotas.admitRest(ADA, 1);
        quotas.admitRest(ADA, 1000);

        assertRefused(Refusal.RATE_LIMITED, () -> quotas.admit(ADA, 50));
    }

    @Test
    void onlyAUsersOwnNewFollowsCountAgainstThem() {
        List.of(new Caller.User(2), new Caller.Service(), new Caller.Service(), ADA)
                .forEach(quotas::takeFollow);
        quotas.refundFollow(ADA);
        quotas.takeFollow(ADA);

        assertRefused(Refusal.RATE_LIMITED, () -> quotas.takeFollow(ADA));
    }
}
