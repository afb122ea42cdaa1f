package dev.relation.tests.model;

import dev.relation.client.Command;
import dev.relation.client.Counts;
import dev.relation.client.Page;
import dev.relation.client.Profile;
import dev.relation.client.Relationship;
import dev.relation.client.Written;
import java.util.List;

/** One way of calling the service. It carries the tokens of its writes, and throws {@link Refused}. */
interface Protocol extends AutoCloseable {
    /** Who reads, and from which store if {@code pin} is not null. */
    record Reader(String bearer, String pin) {}

    Written apply(String bearer, Command command);

    /** For each command a {@link Written}, or the code of its refusal. */
    List<Object> batch(String bearer, List<Command> commands);

    void setPrivate(String bearer, long user, boolean isPrivate);

    void erase(String bearer, long user);

    void sync(String bearer);

    Page page(Reader reader, Listing listing, long user, long other, int limit, String cursor);

    List<Relationship> relationships(Reader reader, long user, List<Long> others);

    List<Counts> counts(Reader reader, List<Long> users);

    Profile profile(Reader reader, long user, long other);

    @Override
    void close();
}
