package dev.relation.search;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** The form in which names and questions are compared. The index goes on from it, with letters such as ø and ł. */
final class Folding {
    private static final Pattern ACCENTS =
            Pattern.compile("[\\p{Mn}&&[\\p{InCombiningDiacriticalMarks}\\p{InHebrew}\\p{InArabic}]]|['’ʼ]");
    private static final Pattern GAPS = Pattern.compile("[\\p{P}\\p{Z}\\p{Cc}]+");

    private Folding() {}

    /** In capitals, where ß and ss, or ς and σ, are alike. */
    static String fold(String text) {
        String plain = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("");
        String words = GAPS.matcher(plain).replaceAll(" ").strip();
        return Normalizer.normalize(words, Normalizer.Form.NFC).toUpperCase(Locale.ROOT);
    }
}
