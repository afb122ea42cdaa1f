package dev.relation.bench.report;

import static dev.relation.bench.report.Report.format;

import com.google.common.xml.XmlEscapers;
import java.util.List;

/** An SVG with a pair of bars for each work that both services did. */
@SuppressWarnings("InlineFormatString") // The templates read better apart from the arithmetic.
public final class Chart {
    private static final int TOP = 76;
    private static final int ROW = 56;
    private static final int LONGEST_BAR = 400;

    private static final String FRAME = """
            <svg xmlns="http://www.w3.org/2000/svg" width="760" height="%1$d" viewBox="0 0 760 %1$d" role="img" \
            font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">
              <title>Requests per CPU-second: Relation and a textbook service</title>
              <rect width="760" height="%1$d" rx="8" fill="#fff"/>
              <text x="20" y="30" font-size="16" font-weight="600">Requests per CPU-second</text>
              <text x="20" y="50" fill="#59636e">Server and all stores together, on %2$,d follows</text>
              <rect x="530" y="19" width="12" height="12" rx="2" fill="#0969da"/><text x="548" y="30">Relation</text>
              <rect x="620" y="19" width="12" height="12" rx="2" fill="#afb8c1"/><text x="638" y="30">Textbook service</text>
            %3$s</svg>
            """;

    private static final String PAIR = """
              <g transform="translate(0 %d)">
                <text x="220" y="24" text-anchor="end">%s</text>
                <rect x="232" width="%.0f" height="18" rx="2" fill="#0969da"/>
                <text x="%.0f" y="14">%,.0f <tspan font-weight="600">(%.1f×)</tspan></text>
                <rect x="232" y="21" width="%.0f" height="18" rx="2" fill="#afb8c1"/>
                <text x="%.0f" y="35" fill="#59636e">%,.0f</text>
              </g>
            """;

    private Chart() {}

    /** Draws the results whose second throughput has the baseline's name. */
    public static String of(Report report, String baseline) {
        List<Result> compared = report.results().stream()
                .filter(result -> result.figures().throughput().size() == 2
                        && result.figures().throughput().getLast().name().equals(baseline))
                .toList();
        double scale = LONGEST_BAR
                / compared.stream()
                        .flatMap(result -> result.figures().throughput().stream())
                        .mapToDouble(Throughput::perCpuSecond)
                        .max()
                        .orElse(1);
        var pairs = new StringBuilder();
        for (int row = 0; row < compared.size(); row++) {
            pairs.append(pair(compared.get(row), TOP + row * ROW, scale));
        }
        return format(FRAME, TOP + compared.size() * ROW + 4, report.follows(), pairs);
    }

    private static String pair(Result result, int top, double scale) {
        double ours = result.figures().throughput().getFirst().perCpuSecond();
        double theirs = result.figures().throughput().getLast().perCpuSecond();
        String title = XmlEscapers.xmlContentEscaper().escape(result.title());
        return format(
                PAIR,
                top,
                title,
                ours * scale,
                238 + ours * scale,
                ours,
                ours / theirs,
                theirs * scale,
                238 + theirs * scale,
                theirs);
    }
}
