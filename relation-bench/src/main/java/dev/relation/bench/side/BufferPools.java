package dev.relation.bench.side;

import dev.relation.stack.host.StackException;
import dev.relation.stack.plan.Endpoint;
import dev.relation.stack.plan.Plan;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;

/** Has MySQL read every index once. A server that has just started would otherwise be timed reading its disk. */
final class BufferPools {
    private static final String SCANS = """
            SELECT CONCAT('SELECT COUNT(*) FROM `', table_name, '` FORCE INDEX (`', index_name, '`) WHERE `', column_name, '` >= 0')
            FROM information_schema.statistics WHERE table_schema = DATABASE() AND seq_in_index = 1
            """;

    private BufferPools() {}

    static void fill(Plan plan) {
        IntStream.range(0, plan.shards()).parallel().mapToObj(plan::mysqlRoot).forEach(BufferPools::fill);
    }

    private static void fill(Endpoint shard) {
        try (var connection = DriverManager.getConnection(shard.url(), shard.username(), shard.password());
                Statement list = connection.createStatement();
                Statement scan = connection.createStatement();
                ResultSet scans = list.executeQuery(SCANS)) {
            while (scans.next()) {
                scan.execute(scans.getString(1));
            }
        } catch (SQLException e) {
            throw new StackException("could not read the tables: " + e.getMessage(), e);
        }
    }
}
