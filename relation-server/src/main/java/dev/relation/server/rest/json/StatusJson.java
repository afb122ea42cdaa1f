package dev.relation.server.rest.json;

import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneId;
import dev.relation.core.read.Route;
import dev.relation.core.service.admin.Status;
import dev.relation.core.shard.Layout;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.Stats;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

@Schema(name = "Status", description = "users and follows are absent if they cannot be read")
public record StatusJson(
        List<Status.StoreStatus> stores,
        List<Lane> lanes,
        List<ShardRoute> routes,
        @Nullable Long users,
        @Nullable Long follows) {

    public record Lane(
            @Schema(example = "redis") String copy,

            @Schema(example = "mysql-0") String source,

            @Schema(description = "The shard that a follower lane feeds") @Nullable
            String target,

            @Schema(allowableValues = {"streaming", "behind", "rebuilding", "unknown"})
            String state,

            @Nullable Long lagMs) {}

    @Schema(description = "The stores that would answer for a shard's users if memory did not; absent if none could")
    public record ShardRoute(
            @Schema(example = "mysql-0") String shard,
            @Schema(example = "redis") @Nullable String following,
            @Schema(example = "redis") @Nullable String followers) {}

    public static StatusJson of(Status status) {
        return new StatusJson(
                status.stores(),
                status.lanes().stream().map(StatusJson::lane).toList(),
                status.routes().stream().map(StatusJson::route).toList(),
                status.totals().map(Stats::users).orElse(null),
                status.totals().map(Stats::follows).orElse(null));
    }

    private static Lane lane(Status.LaneStatus status) {
        LaneId lane = status.lane();
        return new Lane(
                lane.copy().label(),
                Layout.nameOf(lane.source()),
                lane.copy().equals(Copy.FOLLOWER) ? Layout.nameOf(lane.target()) : null,
                status.state().name().toLowerCase(Locale.ROOT),
                status.lagMs().isPresent() ? status.lagMs().getAsLong() : null);
    }

    private static ShardRoute route(Route route) {
        return new ShardRoute(
                Layout.nameOf(route.shard()),
                route.following().map(Source::label).orElse(null),
                route.followers().map(Source::label).orElse(null));
    }
}
