package dev.relation.match.plan;

import dev.relation.match.pattern.Shape;
import dev.relation.match.pattern.Tie;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;

/** A sum of shapes, each with a whole factor. What a shape stands for is said by the method that gives the formula. */
final class Formula {
    private final Map<Shape, Long> factors = new LinkedHashMap<>();

    static Formula of(Shape shape) {
        var formula = new Formula();
        formula.add(shape, 1);
        return formula;
    }

    /**
     * The ways with all users different, in terms of ways where they need not be: those of the shape, less those where
     * some vertices fall together. It is Möbius inversion over the partitions of the vertices.
     */
    static Formula withoutRepeats(Shape shape) {
        var formula = new Formula();
        formula.addMerges(shape, new int[shape.size()], 0, 0, 1);
        return formula;
    }

    /** The ways of a shape with gaps, in terms of shapes with none: a gap is any pair, less a linked one. */
    static Formula withoutGaps(Shape shape) {
        Formula formula = of(shape);
        for (int gaps = gaps(shape).size(); gaps > 0; gaps--) {
            var fewer = new Formula();
            formula.forEach((term, factor) -> {
                int[] gap = gaps(term).getFirst();
                fewer.add(term.with(gap[0], gap[1], Tie.FREE), factor);
                fewer.add(term.with(gap[0], gap[1], Tie.LINK), -factor);
            });
            formula = fewer;
        }
        return formula;
    }

    static List<int[]> gaps(Shape shape) {
        var gaps = new ArrayList<int[]>();
        for (int u = 0; u < shape.size(); u++) {
            for (int v = 0; v < u; v++) {
                if (shape.tie(u, v).isGap()) {
                    gaps.add(new int[] {u, v});
                }
            }
        }
        return gaps;
    }

    Set<Shape> shapes() {
        return factors.keySet();
    }

    long factor(Shape shape) {
        return factors.getOrDefault(shape, 0L);
    }

    void forEach(ObjLongConsumer<Shape> action) {
        factors.forEach(action::accept);
    }

    void add(Formula other, long times) {
        other.forEach((shape, factor) -> add(shape, Math.multiplyExact(factor, times)));
    }

    private void add(Shape shape, long factor) {
        if (factors.merge(shape, factor, Math::addExact) == 0) {
            factors.remove(shape);
        }
    }

    private void addMerges(Shape shape, int[] image, int vertex, int groups, long factor) {
        if (vertex == shape.size()) {
            shape.merged(image, groups).ifPresent(merged -> add(merged, factor));
            return;
        }
        for (int group = groups; group >= 0; group--) {
            int members = 0;
            boolean fits = true;
            for (int earlier = 0; earlier < vertex; earlier++) {
                if (image[earlier] == group) {
                    members++;
                    fits &= shape.tie(earlier, vertex).allowsSame();
                }
            }
            if (fits) {
                image[vertex] = group;
                addMerges(
                        shape,
                        image,
                        vertex + 1,
                        Math.max(groups, group + 1),
                        members == 0 ? factor : -members * factor);
            }
        }
    }
}
