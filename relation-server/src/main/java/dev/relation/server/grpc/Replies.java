package dev.relation.server.grpc;

import com.google.common.collect.Lists;
import com.google.protobuf.Timestamp;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Relationship;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.Page;
import dev.relation.core.read.Answer;
import dev.relation.core.read.suggest.Offer;
import dev.relation.core.read.suggest.Suggestion;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.BatchResult;
import dev.relation.core.service.Profile;
import dev.relation.core.store.count.Counts;
import dev.relation.core.store.count.Stats;
import dev.relation.core.write.Written;
import dev.relation.v1.RelationProto;
import dev.relation.v1.RelationProto.Suggestion.Reason;
import java.time.Duration;
import java.util.List;

/** Writes the core's answers as messages. */
final class Replies {
    private Replies() {}

    static RelationProto.Written written(Written written) {
        return withoutToken(written).setToken(written.token().encode()).build();
    }

    static RelationProto.BatchResponse batch(BatchResult batch) {
        var reply =
                RelationProto.BatchResponse.newBuilder().setToken(batch.token().encode());
        for (BatchResult.Item item : batch.results()) {
            var result = RelationProto.BatchResponse.Result.newBuilder();
            reply.addResults(
                    switch (item) {
                        case BatchResult.Applied(Written written) -> result.setWritten(withoutToken(written));
                        case BatchResult.Refused(RefusedException reason) -> result.setRefusal(refusal(reason));
                    });
        }
        return reply.build();
    }

    static RelationProto.Receipt receipt(Token token) {
        return RelationProto.Receipt.newBuilder().setToken(token.encode()).build();
    }

    static RelationProto.Page page(Answer<Page> answer) {
        return page(answer.value()).setOrigin(origin(answer)).build();
    }

    static RelationProto.RelationshipsResponse relationships(Answer<List<Relationship>> answer) {
        return RelationProto.RelationshipsResponse.newBuilder()
                .addAllItems(Lists.transform(answer.value(), Replies::relationship))
                .setOrigin(origin(answer))
                .build();
    }

    static RelationProto.CountsResponse counts(Answer<List<Counts>> answer) {
        return RelationProto.CountsResponse.newBuilder()
                .addAllItems(Lists.transform(answer.value(), Replies::counts))
                .setOrigin(origin(answer))
                .build();
    }

    static RelationProto.Profile profile(Answer<Profile> answer) {
        Profile profile = answer.value();
        var reply = RelationProto.Profile.newBuilder()
                .setCounts(counts(profile.counts()))
                .setRelationship(relationship(profile.relationship()))
                .setOrigin(origin(answer));
        profile.knownFollowers().ifPresent(known -> reply.setKnownFollowers(page(known)));
        return reply.build();
    }

    static RelationProto.SuggestionsResponse suggestions(Answer<Offer> answer) {
        var reply = RelationProto.SuggestionsResponse.newBuilder()
                .setPartial(answer.value().isPartial())
                .setOrigin(origin(answer));
        for (Suggestion each : answer.value().items()) {
            reply.addItemsBuilder()
                    .setUserId(each.userId())
                    .setReason(each.isPopular() ? Reason.REASON_POPULAR : Reason.REASON_FRIENDS)
                    .addAllFollowedBy(each.followedBy())
                    .setFollowedByTotal(each.followedByTotal())
                    .setFollowers(each.followers());
        }
        return reply.build();
    }

    static RelationProto.StatsResponse stats(Answer<Stats> answer) {
        return RelationProto.StatsResponse.newBuilder()
                .setStats(stats(answer.value()))
                .setOrigin(origin(answer))
                .build();
    }

    static RelationProto.Stats stats(Stats stats) {
        return RelationProto.Stats.newBuilder()
                .setUsers(stats.users())
                .setFollows(stats.follows())
                .build();
    }

    static List<RelationProto.Entry> entries(List<Entry> entries) {
        return Lists.transform(
                entries,
                entry -> RelationProto.Entry.newBuilder()
                        .setUserId(entry.userId())
                        .setSince(time(entry.since()))
                        .build());
    }

    static Timestamp.Builder time(long epochMs) {
        return Timestamp.newBuilder().setSeconds(epochMs / 1000).setNanos((int) (epochMs % 1000) * 1_000_000);
    }

    static RelationProto.Origin origin(Answer<?> answer) {
        var origin = RelationProto.Origin.newBuilder()
                .setSource(
                        switch (answer.source()) {
                            case LOCAL -> RelationProto.Source.SOURCE_LOCAL;
                            case REDIS -> RelationProto.Source.SOURCE_REDIS;
                            case NEO4J -> RelationProto.Source.SOURCE_NEO4J;
                            case MYSQL -> RelationProto.Source.SOURCE_MYSQL;
                            case SEARCH -> RelationProto.Source.SOURCE_SEARCH;
                        });
        answer.staleMs().ifPresent(age -> origin.setStaleness(duration(Duration.ofMillis(age))));
        return origin.build();
    }

    static com.google.protobuf.Duration duration(Duration duration) {
        return com.google.protobuf.Duration.newBuilder()
                .setSeconds(duration.toSeconds())
                .setNanos(duration.toNanosPart())
                .build();
    }

    private static RelationProto.Written.Builder withoutToken(Written written) {
        return RelationProto.Written.newBuilder()
                .setChanged(written.changed())
                .setRelationship(relationship(written.relationship()))
                .setRelationId(written.pair().relationId().toString())
                .setVersion(written.version());
    }

    private static RelationProto.Refusal refusal(RefusedException reason) {
        var refusal = RelationProto.Refusal.newBuilder()
                .setCode(reason.refusal().code())
                .setDetail(reason.getMessage());
        Statuses.retry(reason).ifPresent(refusal::setRetry);
        return refusal.build();
    }

    private static RelationProto.Page.Builder page(Page page) {
        var reply = RelationProto.Page.newBuilder().addAllItems(entries(page.items()));
        page.nextCursor().ifPresent(reply::setNextCursor);
        page.total().ifPresent(reply::setTotal);
        return reply;
    }

    private static RelationProto.Relationship relationship(Relationship relationship) {
        return RelationProto.Relationship.newBuilder()
                .setUserId(relationship.userId())
                .setFollowing(relationship.following())
                .setFollowedBy(relationship.followedBy())
                .setRequested(relationship.requested())
                .setRequestedBy(relationship.requestedBy())
                .setBlocking(relationship.blocking())
                .setBlockedBy(relationship.blockedBy())
                .setMuting(relationship.muting())
                .build();
    }

    private static RelationProto.Counts counts(Counts counts) {
        return RelationProto.Counts.newBuilder()
                .setUserId(counts.userId())
                .setFollowing(counts.following())
                .setFollowers(counts.followers())
                .build();
    }
}
