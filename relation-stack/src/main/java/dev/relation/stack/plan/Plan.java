package dev.relation.stack.plan;

import static dev.relation.stack.host.Loopback.HOST;
import static java.util.Map.entry;

import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.host.StackException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The addresses and credentials of a stack. Its ports run in a row: HTTP, gRPC, Redis, Neo4j, then each shard. */
public final class Plan {
    public static final int MAX_SHARDS = 16;

    /** As a port: any that is free, with enough free ones after it. */
    public static final int FREE_PORTS = 0;

    private static final int PORTS_BEFORE_SHARDS = 4;

    private final int port;
    private final int shards;
    private final Secrets secrets;

    private Plan(int port, int shards, Secrets secrets) {
        if (shards < 1 || shards > MAX_SHARDS) {
            throw new IllegalArgumentException("a stack has 1 to " + MAX_SHARDS + " shards, not " + shards);
        }
        int ports = PORTS_BEFORE_SHARDS + shards;
        if (port < 0 || port > 65536 - ports) {
            throw new IllegalArgumentException("the port must be from 1 to " + (65536 - ports) + ", not " + port);
        }
        this.port = port == FREE_PORTS ? Loopback.findFree(ports) : port;
        this.shards = shards;
        this.secrets = secrets;
    }

    /** A plan with fresh credentials. */
    public static Plan generate(int port, int shards) {
        return new Plan(port, shards, Secrets.generate());
    }

    public static Plan load(Path file) {
        var properties = new Properties();
        try (var input = Files.newInputStream(file)) {
            properties.load(input);
            UnaryOperator<String> get = key -> Optional.ofNullable(properties.getProperty(key))
                    .orElseThrow(() -> new IllegalArgumentException(key + " is missing"));
            return new Plan(
                    Integer.parseInt(get.apply("port")),
                    Integer.parseInt(get.apply("shards")),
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

    public void save(Path file) throws IOException {
        Folders.writePrivate(
                file,
                Map.of(
                        "port", Integer.toString(port),
                        "shards", Integer.toString(shards),
                        "mysql.password", secrets.mysql(),
                        "mysql.root-password", secrets.mysqlRoot(),
                        "redis.password", secrets.redis(),
                        "neo4j.password", secrets.neo4j(),
                        "auth.secret", secrets.auth()));
    }

    /** The same stack on other ports. */
    public Plan movedTo(int port) {
        return new Plan(port, shards, secrets);
    }

    public int shards() {
        return shards;
    }

    public int httpPort() {
        return port;
    }

    public int grpcPort() {
        return port + 1;
    }

    public int lastPort() {
        return port + PORTS_BEFORE_SHARDS + shards - 1;
    }

    /** The server's address, with no slash at its end. */
    public URI url() {
        return URI.create("http://" + HOST + ":" + httpPort());
    }

    /** The server's gRPC address, as host:port. */
    public String grpc() {
        return HOST + ":" + grpcPort();
    }

    public Endpoint redis() {
        return new Endpoint("redis://" + HOST + ":" + (port + 2), port + 2, "default", secrets.redis());
    }

    public Endpoint neo4j() {
        return new Endpoint("bolt://" + HOST + ":" + (port + 3), port + 3, "neo4j", secrets.neo4j());
    }

    /** The service's own login to a shard, with a JDBC URL of the database {@code relation}. */
    public Endpoint mysql(int shard) {
        return mysql(shard, "relation", secrets.mysql());
    }

    public Endpoint mysqlRoot(int shard) {
        return mysql(shard, "root", secrets.mysqlRoot());
    }

    /** The service's logins, in shard order. */
    public List<Endpoint> mysqlShards() {
        return IntStream.range(0, shards).mapToObj(this::mysql).toList();
    }

    public Tokens tokens() {
        return new Tokens(secrets.auth());
    }

    /** The Spring settings that make a server part of this stack. */
    public Map<String, String> serverSettings() {
        return Map.ofEntries(
                entry("server.address", HOST),
                entry("server.port", Integer.toString(httpPort())),
                entry("spring.grpc.server.address", HOST),
                entry("spring.grpc.server.port", Integer.toString(grpcPort())),
                entry(
                        "relation.mysql.urls",
                        mysqlShards().stream().map(Endpoint::url).collect(Collectors.joining(","))),
                entry("relation.mysql.username", mysql(0).username()),
                entry("relation.mysql.password", mysql(0).password()),
                entry("spring.data.redis.host", HOST),
                entry("spring.data.redis.port", Integer.toString(redis().port())),
                entry("spring.data.redis.password", redis().password()),
                entry("spring.neo4j.uri", neo4j().url()),
                entry("spring.neo4j.authentication.username", neo4j().username()),
                entry("spring.neo4j.authentication.password", neo4j().password()),
                entry("relation.auth.secret", secrets.auth()));
    }

    private Endpoint mysql(int shard, String username, String password) {
        int shardPort = port + PORTS_BEFORE_SHARDS + Objects.checkIndex(shard, shards);
        String url =
                "jdbc:mysql://" + HOST + ":" + shardPort + "/relation?sslMode=DISABLED&allowPublicKeyRetrieval=true";
        return new Endpoint(url, shardPort, username, password);
    }
}
