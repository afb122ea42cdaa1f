package dev.relation.mysql.read;

import static java.util.stream.Collectors.toMap;

import dev.relation.core.edge.Half;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Side;
import dev.relation.core.store.Sides;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.SideMapper;
import dev.relation.mysql.mapper.SideSql;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads many users' sides in one statement, which is one snapshot. */
public record MySqlSides(Owners owners, Mappers sql) implements Sides {
    private static final Snapshot UNKNOWN_USER = new Snapshot(0, 0, Map.of());
    private static final List<Long> NOBODY = List.of(-1L);

    @Override
    public List<Snapshot> read(List<Request> requests, int few, int many) {
        Map<Half, Snapshot> found = HashMap.newHashMap(requests.size());
        List<SideMapper.SideRow> rows = owners.read(
                requests,
                request -> request.half().user(),
                Pool.READS,
                some -> sql.sides().rows(select(some, few, many)));
        for (SideMapper.SideRow row : rows) {
            Map<Long, Link> links = found.computeIfAbsent(
                            row.half(),
                            _ -> new Snapshot(row.sequence(), row.count(), row.isWhole() ? new HashMap<>() : null))
                    .links();
            if (links != null && !row.link().equals(Link.NONE)) {
                links.put(row.other(), row.link());
            }
        }
        return requests.stream()
                .map(request -> found.getOrDefault(request.half(), UNKNOWN_USER))
                .toList();
    }

    @Override
    public Map<Long, Link> links(Half half, Collection<Long> others) {
        return owners.read(half.user(), Pool.READS, () -> sql.edges().links(half.user(), half.side(), others));
    }

    @Override
    public Map<Long, Link> linksAfter(Half half, long after, int limit) {
        return owners
                .read(
                        half.user(),
                        Pool.BACKGROUND,
                        () -> sql.sides().flagsAfter(SideSql.of(half.side()), half.user(), after, limit))
                .stream()
                .collect(toMap(SideMapper.Flagged::user, row -> Link.ofFlags(row.flags())));
    }

    private static List<SideMapper.Selection> select(List<Request> requests, int few, int many) {
        List<SideMapper.Selection> selections = new ArrayList<>(2);
        for (Side side : Side.values()) {
            List<Long> users = new ArrayList<>();
            List<Long> generous = new ArrayList<>(NOBODY);
            for (Request request : requests) {
                if (request.half().side() == side) {
                    users.add(request.half().user());
                    if (request.generous()) {
                        generous.add(request.half().user());
                    }
                }
            }
            if (!users.isEmpty()) {
                selections.add(new SideMapper.Selection(side, Tuples.ids(users), Tuples.ids(generous), few, many));
            }
        }
        return selections;
    }
}
