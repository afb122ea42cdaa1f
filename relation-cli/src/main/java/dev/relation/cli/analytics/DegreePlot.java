package dev.relation.cli.analytics;

import dev.relation.analytics.request.Report;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import tools.jackson.databind.json.JsonMapper;

/** Draws how many users have at least each degree, on logarithmic axes, where a power law is a straight line. */
final class DegreePlot {
    record Range(long from, long to, long usersByFollowers, long usersByFollowing) {}

    private static final double LEFT = 90;
    private static final double RIGHT = 600;
    private static final double TOP = 30;
    private static final double BOTTOM = 340;

    private final StringBuilder svg = new StringBuilder();
    private final List<Range> ranges;
    private final int degreeDecades;
    private final int userDecades;

    private DegreePlot(List<Range> all) {
        ranges = all.stream().filter(range -> range.from() > 0).toList();
        degreeDecades = decades(all.stream().mapToLong(Range::from).max().orElse(0));
        userDecades = decades(all.stream().mapToLong(Range::usersByFollowers).sum());
    }

    static String svg(Report summary) {
        Range[] ranges = JsonMapper.shared().convertValue(summary.fields().get("distribution"), Range[].class);
        return new DegreePlot(List.of(ranges)).draw();
    }

    private String draw() {
        add("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 400' font-family='sans-serif' font-size='13'>");
        add("<rect width='640' height='400' fill='white'/>");
        for (long degree = 1; x(degree) <= RIGHT + 1; degree *= 10) {
            add("<path d='M%.1f %.0fV%.0f' stroke='#ddd'/>", x(degree), TOP, BOTTOM);
            add("<text x='%.1f' y='%.0f' text-anchor='middle'>%,d</text>", x(degree), BOTTOM + 20, degree);
        }
        for (long users = 1; y(users) >= TOP - 1; users *= 10) {
            add("<path d='M%.0f %.1fH%.0f' stroke='#ddd'/>", LEFT, y(users), RIGHT);
            add("<text x='%.0f' y='%.1f' text-anchor='end'>%,d</text>", LEFT - 8, y(users) + 4, users);
        }
        add("<text x='%.0f' y='%.0f'>Users with at least this degree</text>", LEFT, TOP - 12);
        add("<text x='%.0f' y='%.0f' text-anchor='middle'>Degree</text>", (LEFT + RIGHT) / 2, BOTTOM + 44);
        line("followers", "#0969da", RIGHT - 90, Range::usersByFollowers);
        line("following", "#bc4c00", RIGHT, Range::usersByFollowing);
        add("</svg>");
        return svg.toString();
    }

    private void line(String name, String colour, double labelAt, ToLongFunction<Range> users) {
        add("<text x='%.0f' y='%.0f' text-anchor='end' fill='%s'>%s</text>", labelAt, TOP - 12, colour, name);
        add("<polyline fill='none' stroke='%s' stroke-width='2' points='", colour);
        long atLeast = ranges.stream().mapToLong(users).sum();
        for (Range range : ranges) {
            if (atLeast > 0) {
                add("%.1f,%.1f", x(range.from()), y(atLeast));
            }
            atLeast -= users.applyAsLong(range);
        }
        add("'/>");
    }

    private double x(long degree) {
        return LEFT + (RIGHT - LEFT) * Math.log10((double) degree) / degreeDecades;
    }

    private double y(long users) {
        return BOTTOM - (BOTTOM - TOP) * Math.log10((double) users) / userDecades;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }

    private static int decades(long highest) {
        return Long.toString(highest).length();
    }
}
