package dev.relation.core.read.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.edge.Link;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LinksTest {
    /** The ids crowd together and thin out again, so that runs split and vanish. */
    @Test
    void linksEqualAMapThroughAnyChanges() {
        var random = new Random(1);
        Map<Long, Link> expected = new HashMap<>();
        Links links = Links.of(expected);
        for (int step = 0; step < 70_000; step++) {
            long other = step < 30_000 ? random.nextInt(9000) : step % 9000;
            Link link = step < 30_000 || step > 60_000
                    ? Link.ofFlags(random.nextInt(3) + 8 * random.nextInt(2))
                    : Link.NONE;
            links = links.with(other, link);
            expected.compute(other, (_, _) -> link.equals(Link.NONE) ? null : link);

            long asked = random.nextInt(9001);
            assertThat(links.get(asked)).isEqualTo(expected.getOrDefault(asked, Link.NONE));
            assertThat(links.size()).isEqualTo(expected.size());
        }
    }
}
