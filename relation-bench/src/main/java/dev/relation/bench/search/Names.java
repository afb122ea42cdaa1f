package dev.relation.bench.search;

import dev.relation.bench.graph.Graph;
import dev.relation.bench.request.Plain;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** What each user of a graph is called, and the calls that tell the service so. It is for one thread at a time. */
final class Names {
    private static final int IN_A_CALL = 1000;

    private record Item(String userId, String name) {}

    private record Former(int user, String name) {}

    private final Graph graph;
    private final NameMaker maker;
    private final String[] names;
    private final String[] words;
    private final Set<Former> former = new HashSet<>();

    Names(Graph graph) {
        this.graph = graph;
        this.maker = new NameMaker(graph.seed());
        this.names = Stream.generate(maker::next).limit(graph.users()).toArray(String[]::new);
        this.words = Arrays.stream(names).map(Names::words).toArray(String[]::new);
    }

    /** Without case and accents, and with a space before each word. A Chinese character is a word. */
    static String words(String text) {
        var words = new StringBuilder(" ");
        for (int letter :
                Normalizer.normalize(text, Normalizer.Form.NFD).codePoints().toArray()) {
            if (Character.isIdeographic(letter) && words.length() > 1) {
                words.append(' ');
            }
            if (Character.getType(letter) != Character.NON_SPACING_MARK) {
                words.appendCodePoint(letter);
            }
        }
        return words.toString().toLowerCase(Locale.ROOT);
    }

    String of(int user) {
        return names[user];
    }

    String wordsOf(int user) {
        return words[user];
    }

    /** An answer may show either name while a rename is on its way. */
    boolean isOrWas(int user, String name) {
        return names[user].equals(name) || former.contains(new Former(user, name));
    }

    /** The calls that save them all, lazily. */
    Stream<Plain> saves() {
        return IntStream.range(0, Math.ceilDiv(names.length, IN_A_CALL)).mapToObj(call -> {
            List<Item> items = IntStream.range(call * IN_A_CALL, Math.min(names.length, (call + 1) * IN_A_CALL))
                    .mapToObj(user -> new Item(Long.toString(graph.id(user)), names[user]))
                    .toList();
            return new Plain("PUT /v1/names", JsonMapper.shared().writeValueAsString(Map.of("items", items)));
        });
    }

    Plain rename(int user) {
        return rename(user, maker.next());
    }

    Plain rename(int user, String name) {
        former.add(new Former(user, names[user]));
        names[user] = name;
        words[user] = words(name);
        return new Plain(
                "PUT /v1/users/" + graph.id(user) + "/name",
                JsonMapper.shared().writeValueAsString(Map.of("name", name)));
    }
}
