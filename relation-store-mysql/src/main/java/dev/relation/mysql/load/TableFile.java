package dev.relation.mysql.load;

import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Side;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.load.Rows;
import dev.relation.mysql.mapper.LoadMapper;
import dev.relation.mysql.mapper.SideSql;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Pool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongPredicate;

/** Rows for one table of one shard, as the text that {@code LOAD DATA} reads. */
final class TableFile {
    private final String table;
    private final String columns;
    private final StringBuilder text = new StringBuilder();
    private int rows;

    private TableFile(String table, String columns) {
        this.table = table;
        this.columns = columns;
    }

    /**
     * One shard's share of the rows. All that a load holds of a user counts as their first change, so every version
     * and sequence number is 1.
     */
    static List<TableFile> of(Rows rows, LongPredicate isOnShard) {
        return switch (rows.part()) {
            case FOLLOWING -> List.of(follows(rows, SideSql.of(Side.OUT), isOnShard));
            case FOLLOWERS -> List.of(follows(rows, SideSql.of(Side.IN), isOnShard));
            case USERS -> users(rows, isOnShard);
        };
    }

    private static TableFile follows(Rows rows, SideSql side, LongPredicate isOnShard) {
        var file = new TableFile(side.table(), side.owner() + ", " + side.other() + ", since, version, state");
        boolean wanted = false;
        for (int row = 0; row < rows.size(); row++) {
            if (row == 0 || rows.get(row, 0) != rows.get(row - 1, 0)) {
                wanted = isOnShard.test(rows.get(row, 0));
            }
            if (wanted) {
                file.add(rows.get(row, 0), rows.get(row, 1), rows.get(row, 2), 1, FollowState.FOLLOWING.code());
            }
        }
        return file;
    }

    private static List<TableFile> users(Rows rows, LongPredicate isOnShard) {
        var accounts = new TableFile("account", "user_id, sequence, following, is_private");
        var counts = new TableFile("follower_count", "user_id, sequence, followers, follows_anyone");
        for (int row = 0; row < rows.size(); row++) {
            long user = rows.get(row, 0);
            long following = rows.get(row, 1);
            long followers = rows.get(row, 2);
            boolean isPrivate = rows.get(row, 3) == 1;
            if (isOnShard.test(user)) {
                if (following > 0 || isPrivate) {
                    accounts.add(user, 1, following, isPrivate ? 1 : Tuples.NULL);
                }
                if (following > 0 || followers > 0) {
                    counts.add(user, 1, followers, Tuples.bit(following > 0));
                }
            }
        }
        return List.of(accounts, counts);
    }

    private void add(long... values) {
        for (long value : values) {
            (value == Tuples.NULL ? text.append("\\N") : text.append(value)).append('\t');
        }
        text.setCharAt(text.length() - 1, '\n');
        rows++;
    }

    /** Call it in a transaction of the load pool, which a refusal rolls back. */
    void load(LoadMapper sql, String prefix) {
        try {
            Path file = Files.createTempFile(Pool.loadFolder(), table, ".tsv");
            try {
                Files.writeString(file, text);
                if (sql.load(file.toString(), prefix + table, columns) != rows || sql.warnings() > 0) {
                    throw RefusedException.invalid("body", "repeats a row of the load");
                }
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
