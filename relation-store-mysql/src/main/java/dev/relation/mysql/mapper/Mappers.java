package dev.relation.mysql.mapper;

import com.google.common.base.Strings;
import dev.relation.core.paging.Entry;
import dev.relation.core.store.count.Tally;
import dev.relation.core.write.receipt.Receipts;
import dev.relation.core.write.rule.Account;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.LocalCacheScope;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.type.TypeHandlerRegistry;

/** The mappers, which serve every shard. */
public record Mappers(
        ShardMapper shards,
        AccountMapper accounts,
        EdgeMapper edges,
        CountMapper counts,
        JobMapper jobs,
        LaneMapper lanes,
        LoadMapper loads,
        SideMapper sides,
        MoveMapper moves,
        PersonMapper people,
        ReceiptMapper receipts) {
    /** Sets MyBatis up for them, so call it once. */
    public static Mappers of(SqlSession session) {
        Configuration myBatis = session.getConfiguration();
        myBatis.setCacheEnabled(false);
        myBatis.setLocalCacheScope(LocalCacheScope.STATEMENT);
        registerRows(myBatis.getTypeHandlerRegistry());
        return new Mappers(
                add(session, ShardMapper.class),
                add(session, AccountMapper.class),
                add(session, EdgeMapper.class),
                add(session, CountMapper.class),
                add(session, JobMapper.class),
                add(session, LaneMapper.class),
                add(session, LoadMapper.class),
                add(session, SideMapper.class),
                add(session, MoveMapper.class),
                add(session, PersonMapper.class),
                add(session, ReceiptMapper.class));
    }

    private static <T> T add(SqlSession session, Class<T> mapper) {
        session.getConfiguration().addMapper(mapper);
        return session.getMapper(mapper);
    }

    private static void registerRows(TypeHandlerRegistry handlers) {
        handlers.register(EdgeRow.class, new RowHandler<>(EdgeRow::read));
        handlers.register(SideMapper.SideRow.class, new RowHandler<>(SideMapper.SideRow::read));
        handlers.register(
                SideMapper.Flagged.class,
                new RowHandler<>(row -> new SideMapper.Flagged(row.getLong(1), row.getInt(2))));
        handlers.register(
                AccountMapper.StandingRow.class,
                new RowHandler<>(row -> new AccountMapper.StandingRow(row.getLong(1), row.getLong(2), row.getInt(3))));
        handlers.register(MoveMapper.Numbers.class, new RowHandler<>(MoveMapper.Numbers::read));
        handlers.register(Entry.class, new RowHandler<>(row -> new Entry(row.getLong(1), row.getLong(2))));
        handlers.register(
                Account.class,
                new RowHandler<>(row -> new Account(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4))));
        handlers.register(
                Tally.class,
                new RowHandler<>(row ->
                        new Tally(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4), row.getBoolean(5))));
        handlers.register(
                PersonMapper.Named.class,
                new RowHandler<>(row -> new PersonMapper.Named(row.getLong(1), row.getString(2), row.getLong(3))));
        handlers.register(
                PersonMapper.Follow.class,
                new RowHandler<>(row -> new PersonMapper.Follow(row.getLong(1), row.getLong(2), row.getLong(3))));
        handlers.register(
                Receipts.class,
                new RowHandler<>(row -> Receipts.parse(row.getLong(1), Strings.nullToEmpty(row.getString(2)))));
    }
}
