package dev.relation.core.write.receipt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.refusal.Refusal;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ReceiptsTest {
    private static final Delivery FIRST = new Delivery(1, Map.of(0L, 100L, 9L, 110L));
    private static final Delivery SECOND = new Delivery(1, Map.of(10L, 120L, 19L, 130L));

    private final Receipts receipts = new Receipts(1);

    @Test
    void aMessageCountsOnceInWhateverOrderItsDeliveryIsDecided() {
        assertThat(receipts.admit(new Message(FIRST, 7))).isTrue();
        assertThat(receipts.admit(new Message(FIRST, 3))).isTrue();
        receipts.refuse(new Message(FIRST, 3), Refusal.BLOCKED);

        Receipts stored = Receipts.parse(1, receipts.encode());
        var again = new Delivery(1, Map.of(0L, 100L, 12L, 125L));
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
        var afterWipe = new Delivery(1, Map.of(0L, 200L, 30L, 210L));

        assertThat(receipts.admit(new Message(afterWipe, 25))).isTrue();
        assertThat(receipts.admit(new Message(afterWipe, 0))).isTrue();
        assertThat(receipts.admit(new Message(afterWipe, 10))).isTrue();
        assertThat(receipts.admit(new Message(afterWipe, 10))).isFalse();
    }

    @Test
    void aLogThatWasSetBackRepeatsNoOldMessageAndLosesNoNewOne() {
        assertThat(receipts.admit(new Message(SECOND, 10))).isTrue();
        var oldAndNew = new Delivery(1, Map.of(4L, 104L, 5L, 200L, 6L, 200L));

        assertThat(LongStream.of(6, 4, 5, 6).filter(offset -> receipts.admit(new Message(oldAndNew, offset))))
                .containsExactly(6L, 5L);
    }

    @Test
    void aLogThatLostJustItsLastMessageLosesNoNewOne() {
        assertThat(receipts.admit(new Message(SECOND, 19))).isTrue();
        var replacement = new Message(new Delivery(1, Map.of(19L, 200L)), 19);

        assertThat(receipts.admit(replacement)).isTrue();
        assertThat(receipts.encode()).isEqualTo("19;19;200;19=");
    }

    @Test
    void anHeirAppliesNothingThatTheGiverHadLeftBehind() {
        var giver = new Receipts(1);
        assertThat(giver.admit(new Message(SECOND, 12))).isTrue();
        receipts.inherit(giver);

        assertThat(receipts.admit(new Message(FIRST, 7))).isFalse();
    }

    @Test
    void messagesOfOneMillisecondAreNotTakenForTwoLogs() {
        var longer = new Delivery(1, Map.of(10L, 130L, 25L, 130L));
        var giver = new Receipts(1);
        assertThat(giver.admit(new Message(longer, 25))).isTrue();
        assertThat(receipts.admit(new Message(SECOND, 13))).isTrue();
        receipts.inherit(giver);

        assertThat(receipts.admit(new Message(longer, 25))).isFalse();
    }

    @Test
    void anHeirKnowsWhatBothShardsDecidedButNothingOfAWipedLog() {
        var giver = new Receipts(1);
        assertThat(giver.admit(new Message(SECOND, 12))).isTrue();
        assertThat(receipts.admit(new Message(SECOND, 13))).isTrue();
        receipts.inherit(giver);
        assertThat(LongStream.of(12, 13, 14).filter(offset -> receipts.admit(new Message(SECOND, offset))))
                .containsExactly(14L);

        var afterWipe = new Delivery(1, Map.of(0L, 200L, 5L, 210L));
        var later = new Receipts(1);
        assertThat(later.admit(new Message(afterWipe, 0))).isTrue();
        later.inherit(giver);
        giver.inherit(later);
        assertThat(List.of(later, giver))
                .allMatch(each -> !each.admit(new Message(afterWipe, 0)) && each.admit(new Message(afterWipe, 1)));
    }
}
