package dev.relation.analytics.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowsTest {
    private final List<String> batches = new ArrayList<>();
    private final RowReceiver receiver = new RowReceiver(batches::add);

    @Test
    void aTaskThatRunsAgainRepeatsNoRow() {
        attempt(0, "1,2", "1,3");
        attempt(1, "7,8");
        attempt(0, "1,2", "1,3", "1,4");
        attempt(0, "1,2");
        assertThat(String.join("", batches)).isEqualTo("1,2\n1,3\n7,8\n1,4\n");
    }

    @Test
    void aTaskHoldsFewOfItsRows() {
        String[] rows = IntStream.range(0, 300_000).mapToObj(row -> row + ",1").toArray(String[]::new);
        attempt(0, rows);
        assertThat(batches).allMatch(batch -> batch.length() < 300_000);
        assertThat(String.join("", batches).lines().toArray()).isEqualTo(rows);
    }

    @Test
    void aTaskThatStartsAfterTheLimitLearnsOfItBeforeItFindsARow() {
        assertThat(new RowSender(0, new RowReceiver(_ -> false)::take).wantsMore())
                .isFalse();
    }

    private void attempt(int task, String... rows) {
        var sender = new RowSender(task, receiver::take);
        for (String row : rows) {
            sender.add(row);
        }
        sender.send();
    }
}
