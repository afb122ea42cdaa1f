package dev.relation.mysql.mapper;

import java.util.List;
import org.apache.ibatis.session.SqlSession;

/** The mappers, which serve every shard. */
public record Mappers(
        ShardMapper shards,
        AccountMapper accounts,
        EdgeMapper edges,
        CountMapper counts,
        JobMapper jobs,
        LaneMapper lanes,
        LoadMapper loads) {
    public static final List<Class<?>> TYPES = List.of(
            ShardMapper.class,
            AccountMapper.class,
            EdgeMapper.class,
            CountMapper.class,
            JobMapper.class,
            LaneMapper.class,
            LoadMapper.class);

    public static Mappers of(SqlSession session) {
        return new Mappers(
                session.getMapper(ShardMapper.class),
                session.getMapper(AccountMapper.class),
                session.getMapper(EdgeMapper.class),
                session.getMapper(CountMapper.class),
                session.getMapper(JobMapper.class),
                session.getMapper(LaneMapper.class),
                session.getMapper(LoadMapper.class));
    }
}
