package dev.relation.bench.search;

import dev.relation.bench.graph.Direction;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.load.Calls;
import dev.relation.bench.load.Client;
import dev.relation.bench.load.WrongAnswer;
import dev.relation.bench.request.Truth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws searches from the names of random users, so that a name is asked for as often as it occurs. For one thread at a time. */
final class Questions {
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final int FIRST_PAGES = 100;

    private final Truth truth;
    private final Names names;
    private final SplittableRandom random;
    private final int ordinary;
    private final int longest;
    private final List<Search> secondPages = new ArrayList<>();

    Questions(Truth truth, Names names) {
        Graph graph = truth.graph();
        this.truth = truth;
        this.names = names;
        this.random = new SplittableRandom(graph.seed()).split();
        this.ordinary = truth.lists().ordinary(Direction.FOLLOWING);
        this.longest = IntStream.range(0, graph.users())
                .boxed()
                .max(Comparator.comparingInt(graph::followingCount))
                .orElseThrow();
    }

    /** Asks for first pages, whose cursors the second pages need. */
    void fetchCursors(Client client, String token) throws InterruptedException {
        secondPages.clear();
        for (int page = 0; page < FIRST_PAGES; page++) {
            Search first = ofFans(Kind.SECOND_PAGE, prefix(latin(), 1 + random.nextInt(4)));
            Search second = first.next(Calls.ask(client, first.signed(token)));
            if (!second.cursor().isEmpty()) {
                secondPages.add(second);
            }
        }
        if (secondPages.isEmpty()) {
            throw new WrongAnswer("no search had a second page");
        }
    }

    Search any() {
        return of(KINDS.get(random.nextInt(KINDS.size())));
    }

    Search of(Kind kind) {
        return switch (kind) {
            case ONE_LETTER -> ofFans(kind, prefix(latin(), 1));
            case TWO_LETTERS -> ofFans(kind, prefix(latin(), 2));
            case THREE_LETTERS -> ofFans(kind, prefix(latin(), 3));
            case MORE_LETTERS -> ofFans(kind, prefix(latin(), 4 + random.nextInt(4)));
            case TWO_WORDS -> {
                String name = latin();
                yield ofFans(kind, start(name, name.indexOf(' ') + 2 + random.nextInt(3)));
            }
            case WHOLE_NAME -> ofFans(kind, latin());
            case CHINESE -> ofFans(kind, start(name(Questions::isChinese), 1 + random.nextInt(3)));
            case NO_MATCH -> ofFans(kind, latin() + NameMaker.IMPOSSIBLE);
            case SECOND_PAGE -> secondPages.get(random.nextInt(secondPages.size()));
            case ORDINARY_FOLLOWING -> ofFollowed(kind, ordinary);
            case LONGEST_FOLLOWING -> ofFollowed(kind, longest);
        };
    }

    private Search ofFans(Kind kind, String text) {
        return among(kind, Graph.CELEBRITY, text);
    }

    private Search ofFollowed(Kind kind, int owner) {
        Graph graph = truth.graph();
        int followed = graph.following(owner)
                .skip(random.nextInt(graph.followingCount(owner)))
                .findFirst()
                .orElseThrow();
        return among(kind, owner, prefix(names.of(followed), 1 + random.nextInt(5)));
    }

    private Search among(Kind kind, int owner, String text) {
        return new Search(truth, names, kind, owner, text);
    }

    /** Of the first word or the last, typed without capitals or accents. */
    private String prefix(String name, int letters) {
        String word = random.nextBoolean() ? name.substring(name.lastIndexOf(' ') + 1) : name.replaceFirst(" .*", "");
        return start(Names.words(word).replace(" ", ""), letters);
    }

    private String latin() {
        return name(Predicate.not(Questions::isChinese));
    }

    private String name(Predicate<String> wanted) {
        return Stream.generate(() -> names.of(random.nextInt(truth.graph().users())))
                .filter(wanted)
                .findFirst()
                .orElseThrow();
    }

    private static String start(String text, int length) {
        return text.substring(0, Math.min(length, text.length()));
    }

    private static boolean isChinese(String name) {
        return Character.isIdeographic(name.charAt(0));
    }
}
