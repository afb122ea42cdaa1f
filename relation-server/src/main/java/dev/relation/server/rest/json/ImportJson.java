package dev.relation.server.rest.json;

import dev.relation.core.edge.RelationKind;
import dev.relation.core.edge.UserId;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.admin.Imports;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(name = "Import", description = "Up to 10,000 items in all")
public record ImportJson(
        @Nullable List<String> erasedUsers,
        @Nullable List<String> privateUsers,
        @Nullable List<Relation> blocks,
        @Nullable List<Relation> follows,
        @Nullable List<Relation> requests,
        @Nullable List<Relation> mutes) {
    public record Relation(
            @Schema(example = "1") String userId,
            @Schema(example = "2") String otherId,
            @Schema(format = "date-time") @Nullable String since) {}

    public Imports.Shipment toShipment() {
        if (Stream.of(erasedUsers, privateUsers, blocks, follows, requests, mutes)
                .allMatch(Objects::isNull)) {
            throw RefusedException.invalid("follows", "or another list is required");
        }
        List<Imports.Fact> facts = new ArrayList<>(facts("blocks", blocks, RelationKind.BLOCK));
        facts.addAll(facts("follows", follows, RelationKind.FOLLOW));
        facts.addAll(facts("requests", requests, RelationKind.REQUEST));
        facts.addAll(facts("mutes", mutes, RelationKind.MUTE));
        return new Imports.Shipment(
                each("erasedUsers", erasedUsers, UserId::parse),
                each("privateUsers", privateUsers, UserId::parse),
                facts);
    }

    private static List<Imports.Fact> facts(String name, @Nullable List<Relation> relations, RelationKind kind) {
        return each(
                name,
                relations,
                (field, relation) -> new Imports.Fact(
                        kind,
                        UserId.parse(field + ".userId", relation.userId()),
                        UserId.parse(field + ".otherId", relation.otherId()),
                        time(field + ".since", relation.since())));
    }

    private static <T, U> List<U> each(String name, @Nullable List<T> items, BiFunction<String, T, U> read) {
        List<U> results = new ArrayList<>();
        for (T item : items == null ? List.<T>of() : items) {
            String field = name + "[" + results.size() + "]";
            results.add(read.apply(field, Required.field(field, item)));
        }
        return results;
    }

    private static OptionalLong time(String field, @Nullable String text) {
        try {
            return text == null
                    ? OptionalLong.empty()
                    : OptionalLong.of(OffsetDateTime.parse(text).toInstant().toEpochMilli());
        } catch (DateTimeParseException | ArithmeticException e) {
            throw RefusedException.invalid(field, "must be an RFC 3339 time, such as 2026-01-31T12:00:00.000Z");
        }
    }
}
