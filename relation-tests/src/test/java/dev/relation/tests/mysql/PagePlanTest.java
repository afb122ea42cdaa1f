package dev.relation.tests.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Partition;
import dev.relation.mysql.mapper.EdgeMapper;
import dev.relation.mysql.mapper.ListSql;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.mapping.BoundSql;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.scripting.defaults.DefaultParameterHandler;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PagePlanTest extends ShardFixture {
    private final long user = newUserOn(0);

    @BeforeAll
    void fillBothTables() {
        String numbers = " WITH RECURSIVE run (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM run WHERE n < 1000) ";
        String row = "SELECT " + user + ", n, n, 1 + n % 2, n DIV 10, 0, 0, 0, 0, 0";
        cluster.sql(0).run("INSERT INTO following" + numbers + row + ", 0, 0, 0, 0, 0 FROM run");
        cluster.sql(0).run("INSERT INTO follower" + numbers + row + " FROM run");
        cluster.sql(0).run("ANALYZE TABLE following, follower");
    }

    @ParameterizedTest
    @EnumSource(names = {"FOLLOWING", "FOLLOWERS", "REQUESTED", "REQUESTS"})
    void aPageSeeksToItsPlaceInACoveringIndexAndSortsNothing(ListKind kind) throws SQLException {
        for (Entry after : List.of(Entry.TOP, new Entry(505, 50))) {
            for (Partition partition : List.of(Partition.WHOLE, new Partition(1, 4))) {
                assertPlan(Map.of(
                        "list", ListSql.of(kind), "user", user, "after", after, "limit", 21, "partition", partition));
            }
        }
    }

    private void assertPlan(Map<String, Object> arguments) throws SQLException {
        MappedStatement mapped = beans.getBean(SqlSessionFactory.class)
                .getConfiguration()
                .getMappedStatement(EdgeMapper.class.getName() + ".entries");
        var parameters = new HashMap<>(arguments);
        BoundSql query = mapped.getBoundSql(parameters);
        try (var connection = cluster.sql(0).connect();
                var statement = connection.prepareStatement("EXPLAIN FORMAT=TRADITIONAL " + query.getSql())) {
            new DefaultParameterHandler(mapped, parameters, query).setParameters(statement);
            var plan = statement.executeQuery();

            assertThat(plan.next()).isTrue();
            assertThat(List.of(plan.getString("key"), plan.getString("type"), plan.getString("key_len")))
                    .as("index, access and bytes of key for %s", arguments)
                    .containsExactly("newest", "range", "25");
            assertThat(plan.getString("Extra").split("; "))
                    .contains("Using index")
                    .doesNotContain("Using filesort");
        }
    }
}
