package dev.relation.mysql.write;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.relation.core.consistency.Token;
import dev.relation.core.paging.Chunks;
import dev.relation.core.shard.Layout;
import dev.relation.core.store.search.People;
import dev.relation.core.store.search.Person;
import dev.relation.mysql.lane.Heartbeat;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.PersonMapper;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Row;
import dev.relation.mysql.shard.Shards;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Names, and what search copies with them. */
public record MySqlPeople(Shards shards, Owners owners, Mappers sql, Heartbeat heartbeat) implements People {
    /** Whoever has more is read alone, so the limit on a read cuts no other list. */
    private static final int FOLLOWS_AT_ONCE = Person.MAX_FOLLOWS / 2;

    @Override
    public Saved save(Map<Long, String> names) {
        Set<Long> erased = new HashSet<>();
        Token token = owners.write(new TreeSet<>(names.keySet()), Row::of, Pool.WRITES, users -> {
            erased.addAll(sql.accounts().erasedAmong(Tuples.ids(users)));
            List<Long> alive =
                    users.stream().filter(user -> !erased.contains(user)).toList();
            if (!alive.isEmpty()) {
                sql.people().save(Tuples.withText(alive, user -> new long[] {user}, names::get));
            }
            // A name that was there already writes nothing, and its caller needs a token all the same.
            heartbeat.write();
        });
        return new Saved(token, erased);
    }

    @Override
    public String nameOf(long user) {
        return find(List.of(user), Pool.READS).stream()
                .map(PersonMapper.Named::name)
                .findFirst()
                .orElse("");
    }

    @Override
    public Set<Long> listed(Collection<Long> users) {
        return find(users, Pool.BACKGROUND).stream()
                .map(PersonMapper.Named::user)
                .collect(toSet());
    }

    @Override
    public Stream<List<Long>> all(int shard, Layout layout) {
        return walk(shard, layout, after -> sql.people().after(after, Chunks.SIZE));
    }

    @Override
    public Stream<List<Long>> erased(int shard, Layout layout) {
        return walk(shard, layout, after -> sql.accounts().erasedAfter(after, Chunks.SIZE));
    }

    @Override
    public Stream<List<Person>> read(Collection<Long> users) {
        List<List<PersonMapper.Named>> chunks = new ArrayList<>();
        long follows = 0;
        for (PersonMapper.Named row : find(users, Pool.BACKGROUND)) {
            if (chunks.isEmpty() || follows + row.following() > FOLLOWS_AT_ONCE) {
                chunks.add(new ArrayList<>());
                follows = 0;
            }
            chunks.getLast().add(row);
            follows += row.following();
        }
        return chunks.stream().map(this::withFollows);
    }

    private List<Person> withFollows(List<PersonMapper.Named> rows) {
        List<Long> named = rows.stream()
                .filter(row -> !row.name().isEmpty())
                .map(PersonMapper.Named::user)
                .toList();
        Map<Long, Map<Long, Long>> follows = owners.read(named, Pool.BACKGROUND, sql.people()::follows).stream()
                .collect(groupingBy(
                        PersonMapper.Follow::from, toMap(PersonMapper.Follow::to, PersonMapper.Follow::since)));
        return rows.stream()
                .map(row -> new Person(row.user(), row.name(), follows.getOrDefault(row.user(), Map.of())))
                .toList();
    }

    private List<PersonMapper.Named> find(Collection<Long> users, Pool pool) {
        return owners.read(users, pool, sql.people()::find);
    }

    private Stream<List<Long>> walk(int shard, Layout layout, LongFunction<List<Long>> after) {
        return Chunks.<Long>walk(last ->
                        shards.get(shard).call(Pool.BACKGROUND, () -> after.apply(last == null ? -1 : last)))
                .map(users -> users.stream()
                        .filter(user -> layout.shardOf(user) == shard)
                        .toList());
    }
}
