package dev.relation.core.store.search;

import dev.relation.core.consistency.Token;
import dev.relation.core.shard.Layout;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The table {@code person}: the truth about names. A user has a row once they were named or erased. */
public interface People {
    /** The erased among the users are left without a name. */
    record Saved(Token token, Set<Long> erased) {}

    /** An empty name is none. */
    Saved save(Map<Long, String> names);

    /** Empty if the user has none. */
    String nameOf(long user);

    /** Those of the users who have a row. */
    Set<Long> listed(Collection<Long> users);

    /** The users with a row whom the layout gives to the shard, lazily, in chunks. */
    Stream<List<Long>> all(int shard, Layout layout);

    Stream<List<Long>> erased(int shard, Layout layout);

    /** Those of the users who have a row, lazily, in chunks that hold a bounded number of follows. */
    Stream<List<Person>> read(Collection<Long> users);
}
