package dev.relation.drill.history;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads of each store after a sync, while nobody writes.
 *
 * @param truth the reads that MySQL answered
 * @param copies some of the same questions, put to the other stores
 */
public record Audit(List<Read> truth, List<Read> copies) {
    /** The entries of each list that MySQL gave. */
    public Map<Question.Walk, List<Answer.Entry>> lists() {
        Map<Question.Walk, List<Answer.Entry>> lists = new LinkedHashMap<>();
        for (Read read : truth) {
            if (read.question() instanceof Question.Walk walk && read.answer() instanceof Answer.Pages pages) {
                lists.put(walk, pages.entries());
            }
        }
        return lists;
    }
}
