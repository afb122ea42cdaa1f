package dev.relation.bench.search;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.SplittableRandom;

/** Draws names, of which a few are common and most are rare. It is for one thread at a time. */
final class NameMaker {
    /** No name has these letters in a row. */
    static final String IMPOSSIBLE = "qz";

    private static final List<String> GIVEN = words("""
            Maria James Anna John José David Mohammed Sarah Michael Daniel Ana Robert Laura Carlos Emma Ali Sofía Thomas
            Mary Juan Elena Peter Fatima Andrés Lisa Mark Julia Paul Priya Ahmed Chloé Martin Olivia Luis Jürgen Rahul
            Sandra Kevin Yuki Ivan Zoë Marco Hannah François Aisha Chris Inês Samuel Natalia Omar Grace Tomáš William
            Björn Isabel Kenji Nicole Émilie Victor Ada""");
    private static final List<String> FAMILY = words("""
            Smith García Silva Johnson Kumar Müller Martin Rodríguez Brown Singh Kim Martínez Jones Santos Nguyễn Khan
            Williams López Lee Miller Rossi Ivanov Pérez Wilson Sato Schmidt Taylor Hernández Patel Anderson Costa Novák
            Dubois Şahin Clark Okafor Moreau Lindström Cohen Lovelace""");
    private static final List<String> SYLLABLES = words("""
            ma an ri sa el to la ka mi ro na de li be jo ha ne si ta vi al mo da ke lu pa go fe wi ya zu or cha
            ber son lin tor é ño""");
    private static final String CHINESE_FAMILY = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹";
    private static final String CHINESE_GIVEN = "伟芳娜敏静秀英丽强磊军洋勇艳杰娟涛明超兰霞平刚华文玉建国志红海云春晓雨欣怡子轩浩宇婷思佳";
    private static final int GIVEN_NAMES = 20_000;
    private static final int FAMILY_NAMES = 200_000;

    private final SplittableRandom random;

    NameMaker(long seed) {
        this.random = new SplittableRandom(seed);
    }

    /** One in ten is Chinese. The others have a given name and a family name, and one in ten of them a middle name. */
    String next() {
        if (random.nextInt(10) == 0) {
            return character(CHINESE_FAMILY)
                    + character(CHINESE_GIVEN)
                    + (random.nextInt(3) == 0 ? "" : character(CHINESE_GIVEN));
        }
        return word(GIVEN, GIVEN_NAMES) + (random.nextInt(10) == 0 ? " " + word(GIVEN, GIVEN_NAMES) : "") + " "
                + word(FAMILY, FAMILY_NAMES);
    }

    /** Past the common ones, a rank is spelt out in syllables. */
    private String word(List<String> common, int different) {
        int rank = rank(different);
        if (rank < common.size()) {
            return common.get(rank);
        }
        var word = new StringBuilder();
        for (int rest = rank + different / 100; rest > 0; rest /= SYLLABLES.size()) {
            word.append(SYLLABLES.get(rest % SYLLABLES.size()));
        }
        word.setCharAt(0, Character.toUpperCase(word.charAt(0)));
        return word.toString();
    }

    private String character(String characters) {
        return String.valueOf(characters.charAt(rank(characters.length())));
    }

    /** By 1 / (rank + 3), which gives the first given name about 3% of people. */
    private int rank(int size) {
        return Math.clamp((long) (3 * StrictMath.pow((size + 3) / 3.0, random.nextDouble()) - 3), 0, size - 1);
    }

    private static List<String> words(String text) {
        return Splitter.onPattern("\\s+").splitToList(text);
    }
}
