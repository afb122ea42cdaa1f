package dev.relation.mysql.shard;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.AbstractDataSource;

/** The one data source that MyBatis knows. It gives connections from the pool that the calling thread has entered. */
public final class ShardRouter extends AbstractDataSource {
    record Route(int shard, DataSource pool) {}

    static final ScopedValue<Route> ROUTE = ScopedValue.newInstance();

    @Override
    public Connection getConnection() throws SQLException {
        if (!ROUTE.isBound()) {
            throw new SQLException("No shard has been entered");
        }
        return ROUTE.get().pool().getConnection();
    }

    @Override
    public Connection getConnection(String username, String password) throws SQLException {
        throw new SQLException("Each shard has its own login");
    }
}
