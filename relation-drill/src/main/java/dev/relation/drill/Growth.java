package dev.relation.drill;

import dev.relation.drill.fault.Schedule;
import dev.relation.drill.history.Move;
import dev.relation.drill.history.Span;
import dev.relation.drill.load.Admin;
import dev.relation.stack.Stack;
import dev.relation.stack.host.StackException;
import dev.relation.stack.plan.Endpoint;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Adds the stack's last shard to the service, and watches the move while the drill goes on. */
final class Growth implements AutoCloseable {
    private final Stack stack;
    private final Admin admin;
    private final ExecutorService watcher = Executors.newVirtualThreadPerTaskExecutor();
    private final CompletableFuture<Long> ended = new CompletableFuture<>();
    private long began;

    Growth(Stack stack, Admin admin) {
        this.stack = stack;
        this.admin = admin;
    }

    void begin() throws InterruptedException {
        began = Span.now();
        admin.addShard(stack.plan().mysqlShards().getLast().url());
        var _ = watcher.submit(() -> ended.complete(admin.awaitMove()));
    }

    /** Waits for the move, if one has begun, and records it. No member may be out. */
    void finish() throws InterruptedException {
        if (began == 0) {
            return;
        }
        Optional<String> obstacle =
                Admin.await(() -> ended.isDone() ? Optional.empty() : Optional.of("the move is at " + admin.shards()));
        List<String> complaints = new ArrayList<>(obstacle.stream().toList());
        Map<Long, String> homes = new HashMap<>();
        for (int shard = 0; obstacle.isEmpty() && shard < stack.plan().shards(); shard++) {
            for (long user : accounts(stack.plan().mysql(shard))) {
                String other = homes.put(user, "mysql-" + shard);
                if (other != null) {
                    complaints.add("user %d is on both %s and mysql-%d".formatted(user, other, shard));
                }
            }
        }
        if (obstacle.isEmpty() && !homes.containsValue(Schedule.ADDED_SHARD)) {
            complaints.add("no user is on the new shard");
        }
        var span = new Span(began, ended.getNow(Span.now()));
        admin.recorder().add(new Move(Schedule.ADDED_SHARD, span, Map.copyOf(homes), List.copyOf(complaints)));
    }

    @Override
    public void close() {
        watcher.shutdownNow();
    }

    private static List<Long> accounts(Endpoint shard) {
        String url = shard.url() + "&connectTimeout=5000&socketTimeout=30000";
        try (var connection = DriverManager.getConnection(url, shard.username(), shard.password());
                var statement = connection.createStatement();
                var rows = statement.executeQuery("SELECT user_id FROM account WHERE sequence > 0")) {
            List<Long> users = new ArrayList<>();
            while (rows.next()) {
                users.add(rows.getLong(1));
            }
            return users;
        } catch (SQLException e) {
            throw new StackException("could not read the accounts at " + shard.address() + ": " + e.getMessage(), e);
        }
    }
}
