package dev.relation.bench.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.request.Request;
import dev.relation.bench.request.Truth;
import dev.relation.v1.NamesGrpc;
import dev.relation.v1.NamesProto.SearchRequest;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * One page of a search in the owner's list.
 *
 * @param cursor empty for the first page
 * @param earlier the users on the pages before
 */
record Search(Truth truth, Names names, Kind kind, int owner, String text, String cursor, List<Integer> earlier)
        implements Request {
    static final int PAGE = 20;

    Search(Truth truth, Names names, Kind kind, int owner, String text) {
        this(truth, names, kind, owner, text, "", List.of());
    }

    /** The page after this one, which was so answered. */
    Search next(JsonNode answer) {
        return new Search(truth, names, kind, owner, text, cursorIn(answer), users(answer));
    }

    @Override
    public Http http() {
        return Http.get("/v1/users/" + truth.graph().id(owner) + "/search/"
                + (kind.isAmongFollowers() ? "followers" : "following") + "?q=" + URLEncoder.encode(text, UTF_8)
                + (cursor.isEmpty() ? "" : "&cursor=" + URLEncoder.encode(cursor, UTF_8)));
    }

    @Override
    public Rpc rpc() {
        return new Rpc(
                kind.isAmongFollowers() ? NamesGrpc.getSearchFollowersMethod() : NamesGrpc.getSearchFollowingMethod(),
                SearchRequest.newBuilder()
                        .setUserId(truth.graph().id(owner))
                        .setQ(text)
                        .setCursor(cursor)
                        .build());
    }

    /** Each hit must be in the list, match, come once, and have its own name and time. This is quick. */
    @Override
    public boolean accepts(JsonNode answer) {
        Predicate<String> matches = matcher();
        Set<Integer> seen = new HashSet<>();
        return answer.path("items").valueStream().allMatch(hit -> {
            int user = user(hit);
            String name = hit.path("name").asString("");
            return user >= 0
                    && isListed(user)
                    && seen.add(user)
                    && names.isOrWas(user, name)
                    && matches.test(Names.words(name))
                    && isTimeOf(
                            user,
                            Instant.parse(hit.required("since").asString()).toEpochMilli());
        });
    }

    /**
     * Whether the page is as long as it should be, repeats none from before, has a cursor just if more match, and puts
     * first those whose whole name was asked for. This goes through every name, and holds only while nothing changes.
     */
    boolean isComplete(JsonNode answer) {
        Predicate<String> matches = matcher();
        String whole = Names.words(text);
        int[] open = IntStream.range(0, truth.graph().users())
                .filter(user -> matches.test(names.wordsOf(user)) && isListed(user) && !earlier.contains(user))
                .toArray();
        long exact = IntStream.of(open)
                .filter(user -> names.wordsOf(user).equals(whole))
                .count();
        List<Integer> hits = users(answer);
        return hits.size() == Math.min(PAGE, open.length)
                && hits.stream().allMatch(user -> Arrays.binarySearch(open, user) >= 0)
                && cursorIn(answer).isEmpty() == (open.length <= PAGE)
                && hits.stream()
                        .limit(exact)
                        .allMatch(user -> names.wordsOf(user).equals(whole));
    }

    /** Each word of the text must begin a word of the name. */
    private Predicate<String> matcher() {
        return Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(Names.words(text))
                .map(word -> " " + word)
                .<Predicate<String>>map(start -> words -> words.contains(start))
                .reduce(_ -> true, Predicate::and);
    }

    private boolean isListed(int user) {
        return kind.isAmongFollowers() ? truth.mayFollow(user, owner) : truth.mayFollow(owner, user);
    }

    private boolean isTimeOf(int user, long since) {
        int follower = kind.isAmongFollowers() ? user : owner;
        int followee = kind.isAmongFollowers() ? owner : user;
        Graph graph = truth.graph();
        return graph.follows(follower, followee) ? since == graph.since(follower, followee) : since >= Graph.END;
    }

    private List<Integer> users(JsonNode answer) {
        return answer.path("items").valueStream().map(this::user).toList();
    }

    private int user(JsonNode hit) {
        return truth.graph().user(hit.path("userId").asLong(-1));
    }

    private static String cursorIn(JsonNode answer) {
        return answer.path("nextCursor").stringValueOpt().orElse("");
    }
}
