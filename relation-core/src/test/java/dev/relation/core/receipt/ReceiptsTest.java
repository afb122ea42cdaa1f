package dev.relation.core.receipt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.refusal.Refusal;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReceiptsTest {
    private static final Delivery FIRST = new Delivery(1, 0, 100, 9, 110);
    private static final Delivery SECOND = new Delivery(1, 10, 120, 19, 130);

    private final Receipts receipts = new Receipts(1);

    @Test
    void aMessageCountsOnceInWhateverOrderItsDeliveryIsDecided() {
        assertThat(receipts.admit(new Message(FIRST, 7))).isTrue();
        assertThat(receipts.admit(new Message(FIRST, 3))).isTrue();
        receipts.refuse(new Message(FIRST, 3), Refusal.BLOCKED);

        Receipts stored = Receipts.parse(1, receipts.encode());
        var again = new Delivery(1, 0, 100, 12, 125);
        assertThat(stored.admit(new Message(again, 7))).isFalse();
        assertThat(stored.admit(new Message(again, 3))).isFalse();
        assertThat(stored.refusalOf(new Message(again, 3))).contains(Refusal.BLOCKED);
        assertThat(stored.refusalOf(new Message(again, 7))).isEmpty();
        assertThat(stored.admit(new Message(again, 5))).isTrue();
    }

    @Test
    void aConsumerThatWakesLateAppliesNothingAndTheRowStaysSmall() {
        assertThat(receipts.admit(new Message(FIRST, 7))).isTrue();
        assertThat(receipts.admit(new Message(SECOND, 10))).isTrue();

        assertThat(receipts.admit(new Message(FIRST, 7))).isFalse();
        assertThat(receipts.encode()).isEqualTo("10;19;130;10=");
    }

    @Test
    void aLogThatGivesOutItsOffsetsAgainLosesNoMessage() {
        assertThat(receipts.admit(new Message(SECOND, 10))).isTrue();
        var afterWipe = new Delivery(1, 0, 200, 30, 210);

        assertThat(receipts.admit(new Message(afterWipe, 25))).isTrue();
        assertThat(receipts.admit(new Message(afterWipe, 0))).isTrue();
        assertThat(receipts.admit(new Message(afterWipe, 10))).isTrue();
        assertThat(receipts.admit(new Message(afterWipe, 10))).isFalse();
    }

    @Test
    void anHeirKnowsWhatBothShardsDecidedButNothingOfAWipedLog() {
        var giver = new Receipts(1);
        assertThat(giver.admit(new Message(SECOND, 12))).isTrue();
        assertThat(receipts.admit(new Message(SECOND, 13))).isTrue();
        receipts.inherit(giver);
        assertThat(LongStream.of(12, 13, 14).filter(offset -> receipts.admit(new Message(SECOND, offset))))
                .containsExactly(14L);

        var afterWipe = new Delivery(1, 0, 200, 5, 210);
        var later = new Receipts(1);
        assertThat(later.admit(new Message(afterWipe, 0))).isTrue();
        later.inherit(giver);
        giver.inherit(later);
        assertThat(List.of(later, giver))
                .allMatch(each -> !each.admit(new Message(afterWipe, 0)) && each.admit(new Message(afterWipe, 1)));
    }
}
