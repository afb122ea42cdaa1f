package dev.relation.tests.model;

import static dev.relation.client.Action.ACCEPT;
import static dev.relation.client.Action.BLOCK;
import static dev.relation.client.Action.FOLLOW;
import static dev.relation.client.Action.MUTE;
import static dev.relation.client.Action.REMOVE_FOLLOWER;
import static dev.relation.client.Action.UNBLOCK;
import static dev.relation.client.Action.UNFOLLOW;
import static dev.relation.client.Action.UNMUTE;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.client.Action;
import dev.relation.client.Command;
import dev.relation.client.Entry;
import dev.relation.client.Page;
import dev.relation.client.Profile;
import dev.relation.client.Written;
import dev.relation.core.edge.Pair;
import dev.relation.stack.plan.Tokens;
import dev.relation.tests.model.Protocol.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** One seeded sequence of calls, made on the service and on the model, with every answer compared. */
final class Game {
    /** Weighted, so that the graph stays dense enough for lists to have several pages. */
    private static final List<Action> ACTIONS = List.of(
            FOLLOW,
            FOLLOW,
            FOLLOW,
            FOLLOW,
            FOLLOW,
            FOLLOW,
            FOLLOW,
            ACCEPT,
            ACCEPT,
            ACCEPT,
            UNFOLLOW,
            REMOVE_FOLLOWER,
            BLOCK,
            UNBLOCK,
            UNBLOCK,
            UNBLOCK,
            MUTE,
            UNMUTE);

    private static final int PAGE = 2;

    private final Protocol service;
    private final Tokens tokens;
    private final List<Long> users;
    private final Random random;
    private final Model model = new Model();
    private final Map<Model.Arrow, Long> versions = new HashMap<>();
    private final List<Long> stepStarts = new ArrayList<>();
    private final List<String> history = new ArrayList<>();
    private final Set<String> refusals = new HashSet<>();

    Game(Protocol service, Tokens tokens, List<Long> users, long seed) {
        this.service = service;
        this.tokens = tokens;
        this.users = users;
        random = new Random(seed);
    }

    void play(int steps) {
        try {
            for (int step = 0; step < steps; step++) {
                stepStarts.add(System.currentTimeMillis());
                model.beginStep(step);
                int dice = random.nextInt(100);
                if (step == steps * 3 / 4) {
                    compareEveryStore();
                    erase(any(users));
                } else if (dice < 55) {
                    write();
                } else if (dice < 61) {
                    batch();
                } else if (dice < 66) {
                    setPrivate(any(users), random.nextInt(3) > 0);
                } else {
                    read();
                }
            }
            compareEveryStore();
        } catch (AssertionError | Refused e) {
            throw new AssertionError(e.getMessage() + "\nafter:\n" + String.join("\n", history), e);
        }
    }

    /** The codes with which commands were refused. */
    Set<String> refusals() {
        return refusals;
    }

    private void write() {
        Command command = command(true);
        long caller = random.nextInt(12) == 0 ? any(users) : command.user();
        history.add(command + " as " + caller);
        Object answer = Refused.or(() -> service.apply(tokens.user(caller), command));
        if (caller == command.user()) {
            compare(command, answer);
        } else if (command.user() != command.other()) {
            assertThat(answer).isEqualTo("forbidden");
        }
    }

    private void batch() {
        List<Command> commands = Stream.generate(() -> command(false))
                .limit(1 + random.nextInt(12))
                .toList();
        history.add("batch " + commands);
        List<Object> answers = service.batch(tokens.service(), commands);
        assertThat(answers).hasSameSizeAs(commands);
        for (int i = 0; i < commands.size(); i++) {
            compare(commands.get(i), answers.get(i));
        }
    }

    private Command command(boolean mayBeConditional) {
        Command command = any(ACTIONS).of(any(users), any(users));
        // Erasure deletes the rows, and their versions with them.
        boolean hasVersion = !model.isErased(command.user()) && !model.isErased(command.other());
        return random.nextInt(3) == 0 && mayBeConditional && hasVersion
                ? command.ifVersion(versions.getOrDefault(arrow(command), 0L))
                : command;
    }

    private void compare(Command command, Object answer) {
        Object expected = Refused.or(() -> model.apply(
                command.action(),
                command.user(),
                command.other(),
                command.version().isPresent()));
        if (expected instanceof Boolean changed && answer instanceof Written written) {
            assertThat(written)
                    .as("%s", command)
                    .isEqualTo(new Written(
                            changed,
                            model.relationship(command.user(), command.other()),
                            new Pair(arrow(command).from(), arrow(command).to()).relationId(),
                            written.version()));
            if (changed) {
                assertThat(written.version()).isGreaterThan(versions.getOrDefault(arrow(command), 0L));
            }
            versions.put(arrow(command), written.version());
        } else {
            assertThat(answer).as("%s", command).isEqualTo(expected);
            refusals.add((String) answer);
        }
    }

    private void setPrivate(long user, boolean isPrivate) {
        history.add(user + " private " + isPrivate);
        Object answer = Refused.or(() -> {
            service.setPrivate(tokens.user(user), user, isPrivate);
            return true;
        });
        assertThat(answer).isEqualTo(Refused.or(() -> model.setPrivate(user, isPrivate)));
        if (!isPrivate) {
            service.sync(tokens.admin());
        }
    }

    private void erase(long user) {
        history.add("erase " + user);
        service.erase(tokens.user(user), user);
        model.erase(user);
        service.sync(tokens.admin());
    }

    private void read() {
        long user = any(users);
        long other = any(users);
        long viewer = random.nextBoolean() ? user : any(users);
        var reader = new Reader(tokens.user(viewer), null);
        Listing listing = any(List.of(Listing.values()));
        history.add("read " + listing + " of " + user + " and " + other + " as " + viewer);
        if (model.mayRead(viewer, listing, user, other)) {
            compareList(reader, listing, user, other);
        } else {
            assertThat(Refused.or(() -> service.page(reader, listing, user, other, PAGE, null)))
                    .isEqualTo("forbidden");
        }
        compareCounts(reader);
        if (viewer == user) {
            compareRelationships(reader, user);
            compareProfile(reader, user, other);
        } else {
            assertThat(Refused.or(() -> service.relationships(reader, user, users)))
                    .isEqualTo("forbidden");
        }
    }

    private void compareEveryStore() {
        service.sync(tokens.admin());
        for (String store : List.of("mysql", "redis", "neo4j")) {
            history.add("compare " + store);
            var reader = new Reader(tokens.admin(), store);
            compareCounts(reader);
            for (long user : users) {
                compareList(reader, Listing.FOLLOWING, user, user);
                compareList(reader, Listing.FOLLOWERS, user, user);
                compareRelationships(reader, user);
            }
        }
        history.add("compare every list");
        for (long user : users) {
            for (Listing listing : Listing.values()) {
                compareList(new Reader(tokens.service(), null), listing, user, any(users));
            }
        }
    }

    private void compareList(Reader reader, Listing listing, long user, long other) {
        Map<Long, Integer> expected = model.list(listing, user, other);
        List<Entry> entries = new ArrayList<>();
        String cursor = null;
        do {
            Page page = service.page(reader, listing, user, other, PAGE, cursor);
            assertThat(page.items())
                    .as("%s of %s", listing, user)
                    .hasSize(Math.min(PAGE, expected.size() - entries.size()));
            assertThat(page.total())
                    .isEqualTo(listing.hasTotal() ? OptionalLong.of(expected.size()) : OptionalLong.empty());
            entries.addAll(page.items());
            cursor = page.nextCursor().orElse(null);
            assertThat(cursor != null)
                    .as("more of %s of %s", listing, user)
                    .isEqualTo(entries.size() < expected.size());
        } while (cursor != null);
        assertThat(entries)
                .isSortedAccordingTo(
                        comparing(Entry::since).thenComparingLong(Entry::userId).reversed())
                .extracting(Entry::userId)
                .containsExactlyInAnyOrderElementsOf(expected.keySet());
        for (Entry entry : entries) {
            int step = expected.get(entry.userId());
            long end = step + 1 < stepStarts.size() ? stepStarts.get(step + 1) : System.currentTimeMillis();
            assertThat(entry.since().toEpochMilli()).as("time of %s", entry).isBetween(stepStarts.get(step), end);
        }
    }

    private void compareCounts(Reader reader) {
        assertThat(service.counts(reader, users))
                .isEqualTo(users.stream().map(model::counts).toList());
    }

    private void compareRelationships(Reader reader, long user) {
        assertThat(service.relationships(reader, user, users))
                .isEqualTo(users.stream()
                        .map(other -> model.relationship(user, other))
                        .toList());
    }

    private void compareProfile(Reader reader, long user, long other) {
        Profile profile = service.profile(reader, user, other);
        assertThat(profile.counts()).isEqualTo(model.counts(other));
        assertThat(profile.relationship()).isEqualTo(model.relationship(user, other));
        assertThat(profile.knownFollowers().isPresent()).isEqualTo(model.maySeeFollows(user, other));
        Set<Long> known = model.list(Listing.KNOWN_FOLLOWERS, user, other).keySet();
        profile.knownFollowers().ifPresent(sample -> {
            assertThat(sample.total()).hasValue(known.size());
            assertThat(sample.items())
                    .hasSize(Math.min(3, known.size()))
                    .allMatch(entry -> known.contains(entry.userId()));
        });
    }

    private static Model.Arrow arrow(Command command) {
        return Model.arrowOf(command.action(), command.user(), command.other());
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
