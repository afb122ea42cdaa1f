package dev.relation.core.consistency;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.refusal.Refusal;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokenTest {
    private static final UUID SERVER = new UUID(-1, 7);

    @Provide
    Arbitrary<Token> tokens() {
        return Arbitraries.integers()
                .between(0, 2)
                .flatMap(shard -> Arbitraries.longs().between(1, 20).map(number -> token(shard, number)))
                .list()
                .ofMaxSize(4)
                .reduce(Token.NONE, Token::and);
    }

    @Property(seed = "1")
    void aTokenSurvivesItsText(@ForAll("tokens") Token token) {
        assertThat(Token.parse(token.encode())).isEqualTo(token);
    }

    @Property(seed = "2")
    void aJoinedTokenIsCoveredExactlyWhenBothAre(
            @ForAll("tokens") Token one,
            @ForAll("tokens") Token other,
            @ForAll @IntRange(min = 1, max = 20) int applied) {
        var mark = new Mark(0, GtidSet.parse(SERVER + ":1-" + applied), 0);

        assertThat(mark.covers(one.and(other))).isEqualTo(mark.covers(one) && mark.covers(other));
        assertThat(one.and(other).points()).extracting(Gtid::shard).doesNotHaveDuplicates();
    }

    @Test
    void aTokenKeepsAPointForEachServerThatAShardHasHad() {
        Token promoted = Token.of(new Gtid(0, new UUID(0, 8), 1));

        assertThat(token(0, 9).and(promoted).points()).hasSize(2);
    }

    @Test
    void noTextIsNoToken() {
        assertThat(List.of(Token.parse(null), Token.parse(""))).containsOnly(Token.NONE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"not base64!", "A", "Ag", "AQAA"})
    void otherTextIsRefusedByTheNameOfItsHeader(String text) {
        assertRefused(Refusal.INVALID, () -> Token.parse(text)).hasMessageStartingWith("Relation-Token");
    }

    @Test
    void aTokenHasABoundedLength() {
        String text = new Token(Collections.nCopies(257, new Gtid(0, SERVER, 1))).encode();

        assertRefused(Refusal.INVALID, () -> Token.parse(text));
    }

    private static Token token(int shard, long number) {
        return Token.of(new Gtid(shard, SERVER, number));
    }
}
