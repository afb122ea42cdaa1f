package dev.relation.match.graph;

import dev.relation.match.pattern.Tie;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers follows in any order, ranks the users by degree, and writes their records. For one thread. */
public final class GraphBuilder {
    private final Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
    private final LongArrayList ids = new LongArrayList();
    private final List<IntArrayList> lists = new ArrayList<>();

    /** A repeated follow counts once, and one of oneself not at all. */
    public void add(long follower, long followed) {
        if (follower != followed) {
            int from = number(follower);
            int to = number(followed);
            lists.get(from).add(Records.entry(to, Tie.OUT));
            lists.get(to).add(Records.entry(from, Tie.IN));
        }
    }

    /** Writes a new file that {@link GraphFile} opens. The builder is then spent. */
    public Profile write(Path file) {
        lists.forEach(GraphBuilder::mergeRepeats);
        long[] byDegree = new long[lists.size()];
        Arrays.setAll(byDegree, user -> (long) lists.get(user).size() << 32 | user);
        Arrays.sort(byDegree);
        int[] ranks = new int[byDegree.length];
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[(int) byDegree[rank]] = rank;
        }
        int[][] records = new int[ranks.length][];
        Arrays.setAll(records, rank -> record((int) byDegree[rank], ranks));
        GraphFile.write(file, records);
        return new Profile(records);
    }

    private int number(long id) {
        int number = numbers.getOrDefault(id, ids.size());
        if (number == ids.size()) {
            if (number == Records.MAX_USERS) {
                throw new IllegalArgumentException("a graph to match has at most " + Records.MAX_USERS + " users");
            }
            numbers.put(id, number);
            ids.add(id);
            lists.add(new IntArrayList(2));
        }
        return number;
    }

    private static void mergeRepeats(IntArrayList list) {
        int[] entries = list.elements();
        Arrays.sort(entries, 0, list.size());
        int last = 0;
        for (int i = 1; i < list.size(); i++) {
            if (Records.neighbour(entries[i]) == Records.neighbour(entries[last])) {
                entries[last] |= entries[i];
            } else {
                entries[++last] = entries[i];
            }
        }
        list.size(last + 1);
    }

    private int[] record(int user, int[] ranks) {
        IntArrayList list = lists.set(user, new IntArrayList());
        int[] record = new int[Records.HEAD + list.size()];
        record[0] = (int) (ids.getLong(user) >> 32);
        record[1] = (int) ids.getLong(user);
        for (int i = 0; i < list.size(); i++) {
            int entry = list.getInt(i);
            record[Records.HEAD + i] = Records.entry(ranks[Records.neighbour(entry)], Records.state(entry));
        }
        Arrays.sort(record, Records.HEAD, record.length);
        return record;
    }
}
