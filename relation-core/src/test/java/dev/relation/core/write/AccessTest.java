package dev.relation.core.write;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.access.Caller;
import dev.relation.core.access.Policy;
import dev.relation.core.paging.ListKind;
import dev.relation.core.refusal.Refusal;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class AccessTest extends WriteFixture {
    private static final Caller AS_ADA = new Caller.User(ADA);

    private final Policy policy = new Policy(standings);

    @Test
    void aPrivateAccountsListsAreForItsOwnerItsFollowersAndServices() {
        privateUsers.add(BOB);
        act(ADA, Action.FOLLOW, BOB);
        assertForbidden(() -> policy.requireList(AS_ADA, BOB, ListKind.FOLLOWERS));
        policy.requireFollows(new Caller.User(BOB), BOB);
        policy.requireFollows(new Caller.Service(), BOB);

        act(BOB, Action.ACCEPT, ADA);
        policy.requireList(AS_ADA, BOB, ListKind.FOLLOWING);
    }

    @Test
    void aBlockHidesEvenAPublicAccountsLists() {
        assertThat(policy.maySeeFollows(ADA, BOB)).isTrue();
        act(BOB, Action.BLOCK, ADA);

        assertThat(policy.maySeeFollows(ADA, BOB)).isFalse();
        assertThat(policy.maySeeFollows(BOB, ADA)).isTrue();
    }

    @Test
    void requestsBlocksAndMutesAreForTheirOwnerAlone() {
        policy.requireList(AS_ADA, ADA, ListKind.MUTING);

        assertForbidden(() -> policy.requireList(AS_ADA, BOB, ListKind.MUTING));
    }

    @Test
    void theWidestScopeOfATokenDecidesWhoCalls() {
        Policy.requireAdmin(Caller.of("1", Set.of("service", "admin")));

        assertForbidden(() -> Policy.requireAdmin(Caller.of("1", Set.of("service"))));
        assertThat(Caller.of("1", Set.of("service"))).isEqualTo(new Caller.Service());
        assertThat(Caller.of("2", Set.of())).isEqualTo(AS_ADA);
        assertForbidden(() -> Caller.of("ada", Set.of()));
    }

    private static void assertForbidden(ThrowingCallable call) {
        assertRefused(Refusal.FORBIDDEN, call);
    }
}
