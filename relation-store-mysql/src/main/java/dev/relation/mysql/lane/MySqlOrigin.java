package dev.relation.mysql.lane;

import com.google.common.hash.Hashing;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.consistency.Token;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Position;
import dev.relation.core.refusal.RefusedException;
import dev.relation.mysql.mapper.LaneMapper;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** One shard as the source of lanes. */
public final class MySqlOrigin implements Origin {
    private static final Duration INSTANCE_LIFE = Duration.ofSeconds(5);

    private final Shards shards;
    private final Shard shard;
    private final LaneMapper sql;
    private final Heartbeat heartbeat;
    private volatile long leaseEnds = System.nanoTime();

    public MySqlOrigin(Shards shards, Shard shard, LaneMapper sql, Heartbeat heartbeat) {
        this.shards = shards;
        this.shard = shard;
        this.sql = sql;
        this.heartbeat = heartbeat;
    }

    @Override
    public int shard() {
        return shard.number();
    }

    @Override
    public Login login() {
        return shard.login();
    }

    @Override
    public Token beat() {
        Token token = shard.commit(Pool.WRITES, heartbeat::write);
        shards.compare(shard);
        return token;
    }

    @Override
    public boolean isUp() {
        try {
            shards.compare(shard);
            return true;
        } catch (RefusedException e) {
            return false;
        }
    }

    @Override
    public Position.Streaming checkpoint() {
        noticeFailover();
        long now = System.currentTimeMillis();
        List<String> definitions = definitions();
        GtidSet executed = GtidSet.parse(shard.call(Pool.CONTROL, sql::executed));
        if (!definitions.equals(definitions())) {
            throw RefusedException.unavailable("A table of " + shard + " is being altered");
        }
        List<Mark> relayed = shard.call(Pool.CONTROL, sql::mirrorPositions).stream()
                .map(Position::parse)
                .flatMap(position ->
                        position instanceof Position.Streaming streaming ? Stream.of(streaming.mark()) : Stream.empty())
                .toList();
        long epoch = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
        return new Position.Streaming(epoch, saveSchema(definitions), new Mark(shard(), executed, now), relayed);
    }

    private List<String> definitions() {
        return shard.call(
                Pool.CONTROL,
                () -> CAPTURED_TABLES.stream()
                        .map(table -> sql.definition(table).statement())
                        .toList());
    }

    @Override
    public boolean canResume(Copy copy, Mark applied) {
        noticeFailover();
        String floor = switch (copy.kind()) {
            case CACHE, INDEX -> "caches";
            case GRAPH -> "graph";
            case MIRROR, LOG -> "''";
        };
        return shard.call(
                Pool.CONTROL,
                () -> sql.canResume(applied.gtids().toString(), applied.heartbeat(), floor, copy.isCache()));
    }

    /** A cache may have been filled with writes that the new primary lacks, whatever its position says. */
    private void noticeFailover() {
        shard.noticeRun();
        if (shard.call(Pool.CONTROL, sql::isNewPrimary)) {
            String first = beat().points().getFirst().toString();
            shard.run(Pool.CONTROL, () -> sql.requireOfCaches(first));
        }
    }

    @Override
    public Binlog binlog() {
        return shard.call(
                Pool.CONTROL,
                () -> new Binlog(
                        Optional.of(Duration.ofSeconds(sql.binlogSeconds())).filter(Duration::isPositive),
                        GtidSet.parse(sql.purged())));
    }

    @Override
    public List<Mark> inheritance() {
        return shard.call(Pool.CONTROL, sql::inheritance).stream()
                .map(row -> new Mark(row.source(), GtidSet.parse(row.gtids()), row.at()))
                .toList();
    }

    @Override
    public void awaitVisible(GtidSet transactions) {
        if (!shard.call(Pool.CONTROL, () -> sql.awaitExecuted(transactions.toString()))) {
            throw RefusedException.unavailable(shard + " has not committed all that its binlog holds");
        }
    }

    @Override
    public Optional<List<String>> schema(String name) {
        return Optional.of(shard.call(Pool.CONTROL, () -> sql.schema(name)))
                .filter(statements -> !statements.isEmpty());
    }

    @Override
    public String saveSchema(List<String> statements) {
        String name = Hashing.farmHashFingerprint64()
                .hashString(String.join("\0", statements), StandardCharsets.UTF_8)
                .toString();
        shard.run(Pool.MIRROR, () -> {
            for (int ordinal = 0; ordinal < statements.size(); ordinal++) {
                sql.saveStatement(name, ordinal, statements.get(ordinal));
            }
        });
        return name;
    }

    @Override
    public boolean renewLease() {
        long asked = System.nanoTime();
        List<String> holders = shard.call(Pool.CONTROL, () -> {
            sql.renewLease(heartbeat.instance(), LEASE.toMillis());
            return sql.leaseHolders();
        });
        // For up to a second after one joins, two may think so. Their lanes fence each other.
        boolean held =
                !holders.isEmpty() && holders.get(shard() % holders.size()).equals(heartbeat.instance());
        leaseEnds = held ? asked + LEASE.toNanos() : asked;
        return held;
    }

    @Override
    public boolean holdsLease() {
        return System.nanoTime() - leaseEnds < 0;
    }

    @Override
    public void releaseLease() {
        leaseEnds = System.nanoTime();
        shard.run(Pool.CONTROL, () -> sql.releaseLease(heartbeat.instance()));
    }

    @Override
    public boolean hasOtherInstances() {
        long since = System.currentTimeMillis() - INSTANCE_LIFE.toMillis();
        return shard.call(Pool.CONTROL, () -> sql.othersBeat(heartbeat.instance(), since));
    }
}
