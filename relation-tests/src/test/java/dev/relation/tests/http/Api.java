package dev.relation.tests.http;

import static java.util.stream.Collectors.joining;

import dev.relation.tests.SharedService;
import java.util.List;
import java.util.stream.Stream;

/** The shared service, as its callers see it. */
final class Api {
    private Api() {}

    static Client nobody() {
        return new Client(String.valueOf(SharedService.get().url()));
    }

    static Client admin() {
        return nobody().bearing(SharedService.get().tokens().admin());
    }

    static Client service() {
        return nobody().bearing(SharedService.get().tokens().service());
    }

    static Client as(long user) {
        return nobody().bearing(SharedService.get().tokens().user(user));
    }

    static long newUser() {
        return SharedService.get().newUser();
    }

    static List<Long> newUsers(int count) {
        return SharedService.get().newUsers(count);
    }

    /** A path under a user. */
    static String user(long id, Object... rest) {
        return "/v1/users/" + id + Stream.of(rest).map(part -> "/" + part).collect(joining());
    }

    static Reply follow(long user, long other) {
        return service().put(user(user, "following", other)).ok();
    }

    static Reply setPrivate(long user, boolean isPrivate) {
        return service()
                .put(user(user, "settings"), "{'private':" + isPrivate + "}")
                .ok();
    }

    static String command(String action, long user, long other) {
        return "{'action':'%s','userId':'%d','otherId':'%d'}".formatted(action, user, other);
    }

    static String batch(Stream<String> commands) {
        return commands.collect(joining(",", "{'commands':[", "]}"));
    }

    static void sync() {
        admin().sync();
    }
}
