package dev.relation.neo4j;

import com.google.common.collect.Maps;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.store.count.Counts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Record;

/** Pages, lengths and intersections of users' lists. None of them walks a list of followers. */
record Lists(Database database) {
    /** Two seeks, because an index takes a range on one property only: the rest of the cursor's time, then older. */
    private static final String PAGE = """
            CALL () {
              {match} AND r.{time} = $since AND r.{member} < $id
              RETURN r.{member} AS id, r.{time} AS since
              ORDER BY r.{owner} DESC, r.{time} DESC, r.{member} DESC LIMIT $limit
              UNION ALL
              {match} AND r.{time} < $since AND r.{member} IS NOT NULL
              RETURN r.{member} AS id, r.{time} AS since
              ORDER BY r.{owner} DESC, r.{time} DESC, r.{member} DESC LIMIT $limit
            }
            RETURN id, since ORDER BY since DESC, id DESC LIMIT $limit
            """;

    private static final String FOLLOWED = """
        MATCH ()-[r:Follow]->() USING INDEX SEEK r:Follow(from_id, to_id) WHERE r.from_id = $user AND r.to_id IS NOT NULL
        WITH r.to_id AS id, r.follow_time AS since
        """;

    private static final String FOLLOWING_PAGE = FOLLOWED + """
        WHERE since < $since OR since = $since AND id < $id
        RETURN id, since ORDER BY since DESC, id DESC LIMIT $limit
        """;

    /** One seek for each user whom {@code $user} follows, however long the other list is. */
    private static final String INTERSECTION = FOLLOWED + """
            WHERE EXISTS {
              MATCH ()-[f:Follow]->() USING INDEX SEEK f:Follow(from_id, to_id) WHERE f.from_id = %s AND f.to_id = %s
            }
            WITH id, since ORDER BY since DESC, id DESC
            RETURN count(*) AS total,
              collect(CASE WHEN since < $since OR since = $since AND id < $id THEN [id, since] END)[..$limit] AS entries
            """;

    /** A node keeps its degrees. */
    private static final String COUNTS = """
            UNWIND $users AS id
            MATCH (u:User {user_id: id}) USING INDEX SEEK u:User(user_id)
            RETURN id, COUNT { (u)-[:Follow]->() } AS following, COUNT { (u)<-[:Follow]-() } AS followers
            """;

    private static final Map<ListKind, String> PAGES =
            Maps.toMap(ListIndex.KINDS, kind -> new ListIndex(kind).fill(PAGE));
    private static final String COMMON_FOLLOWING = INTERSECTION.formatted("$other", "id");
    private static final String KNOWN_FOLLOWERS = INTERSECTION.formatted("id", "$other");

    Page page(long user, ListKind kind, PageRequest request) {
        List<Entry> entries = database.run(PAGES.getOrDefault(kind, FOLLOWING_PAGE), parameters(user, request)).stream()
                .map(row -> new Entry(row.get("id").asLong(), row.get("since").asLong()))
                .toList();
        return Page.of(entries, request);
    }

    Page intersection(long user, long other, Side sideOfOther, PageRequest request) {
        Map<String, Object> parameters = new HashMap<>(parameters(user, request));
        parameters.put("other", other);
        Record row = database.run(sideOfOther == Side.OUT ? COMMON_FOLLOWING : KNOWN_FOLLOWERS, parameters)
                .getFirst();
        List<Entry> entries = row.get("entries")
                .asList(entry -> new Entry(entry.get(0).asLong(), entry.get(1).asLong()));
        return Page.of(entries, request).withTotal(row.get("total").asLong());
    }

    List<Counts> counts(List<Long> users) {
        Map<Long, Counts> known = new HashMap<>();
        for (Record row : database.run(COUNTS, Map.of("users", users))) {
            long id = row.get("id").asLong();
            known.put(
                    id,
                    new Counts(
                            id,
                            row.get("following").asLong(),
                            row.get("followers").asLong()));
        }
        return users.stream()
                .map(id -> known.getOrDefault(id, new Counts(id, 0, 0)))
                .toList();
    }

    private static Map<String, Object> parameters(long user, PageRequest request) {
        Entry after = request.after();
        return Map.of("user", user, "since", after.since(), "id", after.userId(), "limit", request.fetchSize());
    }
}
