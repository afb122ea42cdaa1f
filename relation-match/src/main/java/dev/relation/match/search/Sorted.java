package dev.relation.match.search;

import static dev.relation.match.plan.Techniques.SKEW;

import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/** Operations on ascending ranges of arrays. */
final class Sorted {

    private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    private Sorted() {}

    /** The first place whose value is not below the given one. */
    static int firstFrom(int[] values, int from, int to, int value) {
        int found = Arrays.binarySearch(values, from, to, value);
        return found < 0 ? ~found : found;
    }

    /** Gives how many values the range shares with the list, and writes them if there is somewhere to. */
    static int intersect(int[] range, int from, int to, int[] list, int @Nullable [] out) {
        if (list.length / SKEW > to - from) {
            return search(range, from, to, list, 0, list.length, out);
        }
        if ((to - from) / SKEW > list.length) {
            return search(list, 0, list.length, range, from, to, out);
        }
        int size = 0;
        int i = from;
        int j = 0;
        // Compares a block of each with the whole block of the other, and then leaves the one that ends lower.
        while (i + LANES <= to && j + LANES <= list.length) {
            IntVector block = IntVector.fromArray(SPECIES, range, i);
            VectorMask<Integer> shared = block.eq(list[j]);
            for (int lane = 1; lane < LANES; lane++) {
                shared = shared.or(block.eq(list[j + lane]));
            }
            long lanes = shared.toLong();
            if (out == null) {
                size += Long.bitCount(lanes);
            } else {
                for (; lanes != 0; lanes &= lanes - 1) {
                    out[size++] = range[i + Long.numberOfTrailingZeros(lanes)];
                }
            }
            int lead = range[i + LANES - 1] - list[j + LANES - 1];
            i += (lead - 1) >> 31 & LANES;
            j += ~lead >> 31 & LANES;
        }
        return merge(range, i, to, list, j, out, size);
    }

    /** Writes the values of the range that the list lacks, and gives their number. */
    static int subtract(int[] range, int from, int to, int[] list, int[] out) {
        boolean isLong = list.length / SKEW > to - from;
        int size = 0;
        for (int i = from, j = 0; i < to; i++) {
            j = isLong ? firstFrom(list, j, list.length, range[i]) : j;
            while (j < list.length && list[j] < range[i]) {
                j++;
            }
            if (j == list.length || list[j] != range[i]) {
                out[size++] = range[i];
            }
        }
        return size;
    }

    private static int merge(int[] range, int from, int to, int[] list, int start, int @Nullable [] out, int found) {
        int size = found;
        for (int i = from, j = start; i < to && j < list.length; ) {
            int lead = range[i] - list[j];
            if (out != null && lead == 0) {
                out[size] = range[i];
            }
            size += ((lead - 1) & ~lead) >>> 31;
            i += (lead - 1) >>> 31;
            j += ~lead >>> 31;
        }
        return size;
    }

    private static int search(int[] few, int from, int to, int[] many, int start, int end, int @Nullable [] out) {
        int size = 0;
        for (int i = from, j = start; i < to; i++) {
            j = firstFrom(many, j, end, few[i]);
            if (j < end && many[j] == few[i]) {
                if (out != null) {
                    out[size] = few[i];
                }
                size++;
            }
        }
        return size;
    }
}
