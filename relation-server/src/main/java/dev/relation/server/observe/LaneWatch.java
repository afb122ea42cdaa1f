package dev.relation.server.observe;

import dev.relation.core.consistency.Mark;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Position;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.admin.Monitor;
import dev.relation.core.service.admin.Status;
import dev.relation.core.shard.Layout;
import dev.relation.server.observe.Metric.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Samples how far each lane has come, and for how long its shard will keep the rest. */
final class LaneWatch {
    private final Lanes lanes;
    private final LaneBoard board;
    private final Monitor monitor;

    /** The board forgets where a silent copy stood, which is just when its lag matters. */
    private final Map<LaneId, Mark> lastKnown = new ConcurrentHashMap<>();

    LaneWatch(Lanes lanes, LaneBoard board, Monitor monitor) {
        this.lanes = lanes;
        this.board = board;
        this.monitor = monitor;
    }

    /** Asks no server. */
    List<Sample> lanes() {
        List<Sample> samples = new ArrayList<>();
        for (Status.LaneStatus status : monitor.lanes()) {
            LaneId lane = status.lane();
            String name = lane.toString();
            String copy = lane.copy().label();
            String state = status.state().name().toLowerCase(Locale.ROOT);
            samples.add(Metric.LANE_STATE.of(1, "lane", name, "copy", copy, "state", state));
            mark(lane)
                    .ifPresent(mark -> samples.add(Metric.LANE_LAG_SECONDS.of(lag(mark), "lane", name, "copy", copy)));
        }
        for (Origin origin : lanes.origins()) {
            samples.add(Metric.LEASE_HELD.of(origin.holdsLease(), "shard", name(origin)));
        }
        return samples;
    }

    /** Leaves out a shard that does not answer. */
    List<Sample> binlogs() {
        return lanes.origins().stream()
                .flatMap(origin -> headroom(origin).stream()
                        .map(seconds -> Metric.BINLOG_HEADROOM_SECONDS.of(seconds, "shard", name(origin))))
                .toList();
    }

    private Optional<Double> headroom(Origin origin) {
        try {
            // Asked before the positions are read, or a lane could seem to lack what it has passed meanwhile.
            Origin.Binlog binlog = origin.binlog();
            return lanes.ids().stream()
                    // An instance's memory starts afresh at no cost.
                    .filter(lane ->
                            lane.source() == origin.shard() && !lane.copy().equals(Copy.LOCAL))
                    .flatMap(lane -> mark(lane).stream())
                    .map(mark -> binlog.headroomSeconds(mark, System.currentTimeMillis()))
                    .min(Double::compare);
        } catch (RefusedException e) {
            return Optional.empty();
        }
    }

    private Optional<Mark> mark(LaneId lane) {
        return Optional.ofNullable(lastKnown.compute(
                lane, (_, last) -> switch (board.position(lane).orElse(null)) {
                    case null -> last;
                    case Position.Streaming streaming -> streaming.mark();
                    case Position.Rebuilding _, Position.Loading _ -> null;
                }));
    }

    private static double lag(Mark mark) {
        return Math.max(0, System.currentTimeMillis() - mark.heartbeat()) / 1000.0;
    }

    private static String name(Origin origin) {
        return Layout.nameOf(origin.shard());
    }
}
