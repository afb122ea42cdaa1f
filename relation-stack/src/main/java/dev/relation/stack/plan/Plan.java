package dev.relation.stack.plan;

import static dev.relation.stack.host.Loopback.HOST;
import static java.util.Map.entry;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.host.StackException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The shape, addresses and credentials of a stack. */
public final class Plan {
    /** As a port: any that is free, with enough free ones after it. */
    public static final int FREE_PORTS = 0;

    /** The name under which the sentinels know the primary. */
    public static final String SENTINEL_MASTER = "relation";

    private final Ports ports;
    private final Secrets secrets;

    /** The ports of added shards. The service stores them, so they stay when the row of the others moves. */
    private final List<Integer> added;

    private Plan(Ports ports, List<Integer> added, Secrets secrets) {
        if (added.stream().anyMatch(ports::contains)) {
            throw new IllegalArgumentException(
                    "ports %d to %d are needed, but added shards keep %s: choose another port"
                            .formatted(ports.first(), ports.last(), added));
        }
        this.ports = ports;
        this.added = added;
        this.secrets = secrets;
    }

    /** A plan with fresh credentials. */
    public static Plan generate(int port, Shape shape) {
        return new Plan(new Ports(port, shape), List.of(), Secrets.generate());
    }

    public static Plan load(Path file) {
        var properties = new Properties();
        try (var input = Files.newInputStream(file)) {
            properties.load(input);
            UnaryOperator<String> get = key -> Optional.ofNullable(properties.getProperty(key))
                    .orElseThrow(() -> new IllegalArgumentException(key + " is missing"));
            var shape = new Shape(
                    Integer.parseInt(get.apply("shards")),
                    Integer.parseInt(get.apply("instances")),
                    RedisShape.valueOf(get.apply("redis")),
                    Boolean.parseBoolean(get.apply("replica")),
                    Boolean.parseBoolean(get.apply("graph")),
                    list(get.apply("extras")).map(Extra::valueOf).collect(toSet()));
            return new Plan(
                    new Ports(Integer.parseInt(get.apply("port")), shape),
                    list(get.apply("added-shard-ports")).map(Integer::valueOf).toList(),
                    new Secrets(
                            get.apply("mysql.password"),
                            get.apply("mysql.root-password"),
                            get.apply("redis.password"),
                            get.apply("neo4j.password"),
                            get.apply("auth.secret")));
        } catch (IOException | IllegalArgumentException e) {
            throw new StackException("could not read " + file + ": " + e.getMessage(), e);
        }
    }

    private static Stream<String> list(String items) {
        return Splitter.on(',').omitEmptyStrings().splitToStream(items);
    }

    public void save(Path file) throws IOException {
        Folders.writePrivate(
                file,
                Map.ofEntries(
                        entry("port", Integer.toString(httpPort())),
                        entry("shards", Integer.toString(shape().shards())),
                        entry("instances", Integer.toString(shape().instances())),
                        entry("redis", shape().redis().name()),
                        entry("replica", Boolean.toString(shape().replica())),
                        entry("graph", Boolean.toString(shape().graph())),
                        entry("extras", Joiner.on(',').join(shape().extras())),
                        entry("added-shard-ports", Joiner.on(',').join(added)),
                        entry("mysql.password", secrets.mysql()),
                        entry("mysql.root-password", secrets.mysqlRoot()),
                        entry("redis.password", secrets.redis()),
                        entry("neo4j.password", secrets.neo4j()),
                        entry("auth.secret", secrets.auth())));
    }

    /** The same stack on other ports, or in another shape. */
    public Plan changedTo(int port, Shape shape) {
        return new Plan(new Ports(port, shape), added, secrets);
    }

    public Plan withAddedShard() {
        if (shards() == Shape.MAX_SHARDS) {
            throw new StackException("a local stack has at most " + Shape.MAX_SHARDS + " shards");
        }
        // The port of a stopped member looks free, and so do those that further instances and extras would take.
        int kept = ports.reach();
        int port = Loopback.findFree(1, free -> (free < ports.first() || free > kept) && !added.contains(free));
        return new Plan(ports, Stream.concat(added.stream(), Stream.of(port)).toList(), secrets);
    }

    public Shape shape() {
        return ports.shape();
    }

    /** How many there are, with the added ones. */
    public int shards() {
        return shape().shards() + added.size();
    }

    public List<Instance> instances() {
        return IntStream.range(0, shape().instances())
                .mapToObj(index -> new Instance(Shape.name("server", index), ports.http(index)))
                .toList();
    }

    /** The first instance's, as are {@link #grpcPort}, {@link #url} and {@link #grpc}. */
    public int httpPort() {
        return ports.first();
    }

    public int grpcPort() {
        return instances().getFirst().grpcPort();
    }

    public URI url() {
        return instances().getFirst().url();
    }

    public String grpc() {
        return instances().getFirst().grpc();
    }

    public int lastPort() {
        return ports.last();
    }

    /** The first node. */
    public Endpoint redis() {
        return redis(0);
    }

    public List<Endpoint> redisNodes() {
        return IntStream.range(0, shape().redis().nodes()).mapToObj(this::redis).toList();
    }

    public List<Endpoint> sentinels() {
        return IntStream.range(0, shape().redis().sentinels)
                .mapToObj(index -> redis(shape().redis().nodes() + index))
                .toList();
    }

    /** Where a node of the Redis cluster hears from the others. */
    public int clusterBusPort(int node) {
        return ports.redis(shape().redis().nodes() + node);
    }

    public Endpoint neo4j() {
        return new Endpoint("bolt://" + HOST + ":" + ports.neo4j(), ports.neo4j(), "neo4j", secrets.neo4j());
    }

    /** The broker, if the shape has one. It asks for no login. */
    public Endpoint kafka() {
        return extra("PLAINTEXT", Extra.KAFKA);
    }

    /** OpenSearch, if the shape has it. It asks for no login. */
    public Endpoint search() {
        return extra("http", Extra.SEARCH);
    }

    /** The service's own login to a shard, with a JDBC URL of the database {@code relation}. */
    public Endpoint mysql(int shard) {
        return mysql(shardPort(shard), "relation", secrets.mysql());
    }

    public Endpoint mysqlRoot(int shard) {
        return mysql(shardPort(shard), "root", secrets.mysqlRoot());
    }

    /** Root's login to the replica of {@code mysql-0}, if the shape has one. */
    public Endpoint replicaRoot() {
        return mysql(ports.replica(), "root", secrets.mysqlRoot());
    }

    /** The service's logins, in shard order. */
    public List<Endpoint> mysqlShards() {
        return IntStream.range(0, shards()).mapToObj(this::mysql).toList();
    }

    public Tokens tokens() {
        return new Tokens(secrets.auth());
    }

    Secrets secrets() {
        return secrets;
    }

    private Endpoint redis(int index) {
        int port = ports.redis(index);
        return new Endpoint("redis://" + HOST + ":" + port, port, "default", secrets.redis());
    }

    private Endpoint extra(String scheme, Extra extra) {
        int port = ports.extra(extra);
        return new Endpoint(scheme + "://" + HOST + ":" + port, port, "", "");
    }

    private int shardPort(int shard) {
        return shard < shape().shards() ? ports.shard(shard) : added.get(shard - shape().shards());
    }

    private static Endpoint mysql(int port, String username, String password) {
        String url = "jdbc:mysql://" + HOST + ":" + port + "/relation?sslMode=DISABLED&allowPublicKeyRetrieval=true";
        return new Endpoint(url, port, username, password);
    }
}
