package dev.relation.server.grpc;

import dev.relation.core.consistency.Token;
import dev.relation.core.edge.UserId;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.Call;
import dev.relation.core.store.Source;
import dev.relation.core.write.Action;
import dev.relation.core.write.PairCommand;
import dev.relation.v1.RelationProto;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads the fields of requests into the core's terms. */
final class Requests {
    private static final int MAX_TOKENS = 1000;

    private Requests() {}

    static Call call() {
        return call(List.of());
    }

    static Call call(List<String> tokens) {
        return call(tokens, RelationProto.Source.SOURCE_UNSPECIFIED);
    }

    static Call call(List<String> tokens, RelationProto.Source pin) {
        return new Call(Bearer.current().caller(), merged(tokens), store(pin));
    }

    static long user(boolean present, long id) {
        return id("user_id", present, id);
    }

    static long other(boolean present, long id) {
        return id("other_id", present, id);
    }

    static List<Long> ids(String field, List<Long> ids) {
        ids.forEach(id -> UserId.check(field, id));
        return ids;
    }

    static void require(String field, boolean present) {
        if (!present) {
            throw RefusedException.invalid(field, "is required");
        }
    }

    static PageRequest page(String cursor, boolean hasLimit, int limit) {
        return PageRequest.of(cursor, hasLimit ? limit : null);
    }

    static PairCommand command(Action action, RelationProto.PairRequest request) {
        return new PairCommand(
                action,
                user(request.hasUserId(), request.getUserId()),
                other(request.hasOtherId(), request.getOtherId()),
                version(request.hasIfVersion(), request.getIfVersion()));
    }

    static PairCommand command(RelationProto.Command command) {
        return new PairCommand(
                constant("action", command.getAction(), "ACTION_", Action.values()),
                user(command.hasUserId(), command.getUserId()),
                other(command.hasOtherId(), command.getOtherId()),
                version(command.hasIfVersion(), command.getIfVersion()));
    }

    /** The core's constant that has the name of the protocol's, less its prefix. */
    static <E extends Enum<E>> E constant(String field, Enum<?> sent, String prefix, E[] constants) {
        for (E constant : constants) {
            if (sent.name().equals(prefix + constant.name())) {
                return constant;
            }
        }
        throw RefusedException.invalid(field, "is missing or unknown");
    }

    private static long id(String field, boolean present, long id) {
        require(field, present);
        return UserId.check(field, id);
    }

    private static OptionalLong version(boolean present, long version) {
        if (version < 0) {
            throw RefusedException.invalid("if_version", "must not be negative");
        }
        return present ? OptionalLong.of(version) : OptionalLong.empty();
    }

    private static @Nullable Source store(RelationProto.Source pin) {
        return switch (pin) {
            case SOURCE_UNSPECIFIED -> null;
            case SOURCE_MYSQL -> Source.MYSQL;
            case SOURCE_REDIS -> Source.REDIS;
            case SOURCE_NEO4J -> Source.NEO4J;
            case SOURCE_LOCAL, SOURCE_SEARCH, UNRECOGNIZED ->
                throw RefusedException.invalid("pin", "must be SOURCE_MYSQL, SOURCE_REDIS or SOURCE_NEO4J");
        };
    }

    private static Token merged(List<String> tokens) {
        if (tokens.size() > MAX_TOKENS) {
            throw RefusedException.invalid("tokens", "must hold at most " + MAX_TOKENS + " tokens");
        }
        if (tokens.size() < 2) {
            return tokens.isEmpty() ? Token.NONE : token(tokens.getFirst());
        }
        // In one pass: folding them one by one would be quadratic in what a caller can make up.
        Token all = Token.of(
                tokens.stream().flatMap(text -> token(text).points().stream()).toList());
        if (all.points().size() > Token.MAX_POINTS) {
            throw foreignTokens();
        }
        return all;
    }

    private static Token token(String text) {
        try {
            return Token.parse(text);
        } catch (RefusedException _) {
            throw foreignTokens();
        }
    }

    private static RefusedException foreignTokens() {
        return RefusedException.invalid("tokens", "must be ones that this service gave out");
    }
}
