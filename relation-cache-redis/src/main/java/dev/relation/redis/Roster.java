package dev.relation.redis;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The nodes that a lane feeds, in a cluster or under Sentinel. It is the note of the lane's position, so whoever knows
 * how far the lane has come also knows which nodes have come with it.
 */
record Roster(String note) {
    /**
     * A time during which one server has had every change to one node's keys. It ends with the first change that the
     * server may lack, and what was cached in it is not served in any other.
     *
     * @param server the start of its replication id
     */
    record Term(String server, long number) {
        static Term anew(String server) {
            return new Term(server, ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
        }
    }

    static Roster of(Map<Node, Term> terms) {
        return new Roster(terms.entrySet().stream()
                .map(each -> each.getKey().name() + "=" + each.getValue().server() + "-"
                        + Long.toHexString(each.getValue().number()))
                .sorted()
                .collect(joining(",")));
    }

    /** Every read asks, so only the node's own part is parsed. */
    Optional<Term> termOf(Node node) {
        int start = note.indexOf(node.name() + "=");
        if (start < 0) {
            return Optional.empty();
        }
        int server = start + node.name().length() + 1;
        int dash = note.indexOf('-', server);
        int end = note.indexOf(',', dash);
        return Optional.of(new Term(
                note.substring(server, dash), Long.parseLong(note, dash + 1, end < 0 ? note.length() : end, 16)));
    }
}
