package dev.relation.bulk.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.bulk.read.table.ReadOptions;
import dev.relation.bulk.read.table.ReadOptions.DateOrder;
import dev.relation.bulk.stage.Fact;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static final long HALF_PAST_NINE = millis("2024-01-31T09:30:00Z");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1706693400                              | 2024-01-31T09:30:00Z
            1706693400.12399                        | 2024-01-31T09:30:00.123Z
            1706693400,5                            | 2024-01-31T09:30:00.500Z
            1,706,693,400.123                       | 2024-01-31T09:30:00.123Z
            1.706.693.400                           | 2024-01-31T09:30:00Z
            1.7066934E9                             | 2024-01-31T09:30:00Z
            1706693400123                           | 2024-01-31T09:30:00.123Z
            1706693400123.0                         | 2024-01-31T09:30:00.123Z
            1706693400123456                        | 2024-01-31T09:30:00.123Z
            1706693400123456789                     | 2024-01-31T09:30:00.123Z
            999999999999                            | 2001-09-09T01:46:39.999Z
            2024-01-31T09:30:00.123Z                | 2024-01-31T09:30:00.123Z
            2024-01-31T17:30+08:00                  | 2024-01-31T09:30:00Z
            2024-01-31T10:30:00+01:00[Europe/Paris] | 2024-01-31T09:30:00Z
            2024-01-31 09:30:00                     | 2024-01-31T09:30:00Z
            2024-01-31 04:30:00.123456-05           | 2024-01-31T09:30:00.123Z
            2024-01-31 09:30:00.5+00                | 2024-01-31T09:30:00.500Z
            2024-01-31T09:30:00.123999999           | 2024-01-31T09:30:00.123Z
            2024-01-31 09:30:00 UTC                 | 2024-01-31T09:30:00Z
            2024/1/31                               | 2024-01-31T00:00:00Z
            31.01.2024 09:30                        | 2024-01-31T09:30:00Z
            1/31/2024 12:30:00 AM                   | 2024-01-31T00:30:00Z
            Jan 31, 2024 9:30 pm                    | 2024-01-31T21:30:00Z
            31-Jan-24                               | 2024-01-31T00:00:00Z
            Wed, 31 Jan 2024 09:30:00 GMT           | 2024-01-31T09:30:00Z
            """)
    void eachWayToWriteATimeIsRead(String written, String meant) throws IOException {
        assertThat(times("from;to;created_at\n1;2;" + written + "\n", ReadOptions.DEFAULTS))
                .containsExactly(millis(meant));
    }

    @Test
    void aTimeIsExplainedUnlessItIsWrittenAsItWouldBeShown() throws IOException {
        assertThat(Outcome.of(folder, "from,to,since\n1,2,1706693400\n").said())
                .contains("where 1706693400 is 2024-01-31T09:30:00Z");
        assertThat(Outcome.of(folder, "from,to,since\n1,2,2024-01-31T09:30:00Z\n")
                        .said())
                .contains("such as 2024-01-31T09:30:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,2,-10,1706693400\n",
                "1 2 1706693400000\n",
                "1 2 2024-01-31 09:30:00\n",
                "1 2 \"2024-01-31 10:30:00 +0100\" 5\n",
                "% asym posweighted\n1 2 1600000000 1706693400\n",
                "from,to,updated_at,Created At\n1,2,2025-01-01,2024-01-31 09:30\n",
                "from,to,weight,time\n1,2,1600000000,1706693400\n"
            })
    void theTimeColumnIsFound(String text) throws IOException {
        assertThat(times(text, ReadOptions.DEFAULTS)).containsExactly(HALF_PAST_NINE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 2 21.9353\n",
                "1,2,20000000\n",
                "from,to,weight\n1,2,1706693400\n",
                "% asym posweighted\n1 2 1706693400\n",
                "from,to,since\n1,2,\\N\n",
                "from,to,since\n1,2,0000-00-00 00:00:00\n"
            })
    void aWeightOrANullIsNoTime(String text) throws IOException {
        assertThat(times(text, ReadOptions.DEFAULTS)).containsExactly(Fact.NO_TIME);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,2,1706693400,1706693401\n", "from,to,updated_at\n1,2,2024-01-31 09:30\n"})
    void aTimeThatMayBeOfSomethingElseStopsTheFileUntilItIsChosen(String text) throws IOException {
        assertThatThrownBy(() -> times(text, ReadOptions.DEFAULTS)).hasMessageContaining("--time-column 3 or none");

        assertThat(times(text, options("3", ZoneOffset.UTC, null))).containsExactly(HALF_PAST_NINE);
        assertThat(times(text, options("none", ZoneOffset.UTC, null))).containsExactly(Fact.NO_TIME);
    }

    @Test
    void theZoneCoversOnlyTimesThatNameNone() throws IOException {
        String text = "1,2,2024-01-31 17:30:00\n3,4,2024-01-31T09:30:00Z\n5,6,1706693400\n";

        assertThat(times(text, options(null, ZoneId.of("Asia/Shanghai"), null))).containsOnly(HALF_PAST_NINE);
    }

    @Test
    void dayAndMonthAreNeverGuessed() throws IOException {
        String text = "1,2,01/02/2024\n";
        assertThatThrownBy(() -> times(text, ReadOptions.DEFAULTS))
                .hasMessageContainingAll("line 1", "01/02/2024", "--date-order");
        assertThatThrownBy(() -> times("1,2,24/01/02\n", ReadOptions.DEFAULTS)).hasMessageContaining("--date-order");

        assertThat(times(text, options(null, ZoneOffset.UTC, DateOrder.MDY)))
                .containsExactly(millis("2024-01-02T00:00:00Z"));
        assertThat(times(text + "3,4,13/02/2024\n", ReadOptions.DEFAULTS)).startsWith(millis("2024-02-01T00:00:00Z"));
    }

    @Test
    void aTimeThatNoFollowCanHaveRejectsItsRow() throws IOException {
        Instant now = Instant.now();
        Outcome read =
                Outcome.of(folder, """
                from,to,since
                1,2,1969-12-31T23:59:59.999Z
                1,3,-5
                1,4,%s
                1,5,2024-02-30
                1,6,soon
                1,7,45322.4
                1,8,%s
                """.formatted(now.plus(Duration.ofHours(25)), now.plus(Duration.ofHours(23))));

        assertThat(read.facts()).extracting(Fact::other).containsExactly(8L);
        assertThat(read.said())
                .containsSubsequence("before 1970", "before 1970", "future", "FEBRUARY 30", "'soon'", "too small");
    }

    private List<Long> times(String text, ReadOptions options) throws IOException {
        return Outcome.of(folder, text, options).facts().stream()
                .map(Fact::since)
                .toList();
    }

    private static ReadOptions options(String column, ZoneId zone, DateOrder order) {
        return new ReadOptions(List.of(), column, null, null, zone, order, false, false);
    }

    private static long millis(String time) {
        return Instant.parse(time).toEpochMilli();
    }
}
