package dev.relation.cli.admin;

import dev.relation.cli.shell.Shell;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "shards", description = "List the MySQL shards with their slots, or add one.")
public final class Shards implements Runnable {
    private static final Duration POLL = Duration.ofMillis(500);

    /** The count of rows changes all the time, so alone it earns a line only this often. */
    private static final int POLLS_PER_LINE = 10;

    private final Shell shell;

    public Shards(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        print(AdminClient.of(shell).shards());
    }

    @Command(name = "add", description = "Add a shard, and move its share of the slots to it online.")
    void add(
            @Parameters(
                            arity = "0..1",
                            paramLabel = "URL",
                            description = "jdbc:mysql://HOST:PORT/DATABASE. Default: a new one in the local stack.")
                    @Nullable
                    String url)
            throws InterruptedException {
        AdminClient service = AdminClient.of(shell);
        // Asked first and only once, so that a service that is down is neither waited for nor given a server.
        JsonNode before = service.shards();
        Optional<LocalShard> local = service.localStack(shell).map(stack -> new LocalShard(stack, shell));
        String shard = url != null
                ? url
                : local.orElseThrow(() -> new IllegalArgumentException(
                                service.url() + " is not the local stack, so name the new shard's JDBC URL"))
                        .start(before.hasNonNull("move"));
        JsonNode after = watch(service, service.addShard(shard, this::sayWaiting));
        local.ifPresent(stack -> stack.finished(shard));
        print(after);
    }

    private JsonNode watch(AdminClient service, JsonNode begun) throws InterruptedException {
        if (begun.hasNonNull("move")) {
            shell.progress("The service moves the slots by itself; Ctrl-C ends only the watching");
        }
        JsonNode state = begun;
        String shown = "";
        for (int poll = 0; state.hasNonNull("move"); poll++) {
            JsonNode move = state.path("move");
            String stage = move.path("step").asString() + move.path("slotsMoved");
            if (!stage.equals(shown) || poll % POLLS_PER_LINE == 0) {
                shell.progress(describe(move));
            }
            shown = stage;
            Thread.sleep(POLL);
            state = service.shards(this::sayWaiting);
        }
        return state;
    }

    private void sayWaiting() {
        shell.progress("Waiting for the service or one of its shards");
    }

    private void print(JsonNode state) {
        var lines = new ArrayList<String>();
        for (JsonNode shard : state.path("shards")) {
            lines.add("%-10s %,5d slots  %s"
                    .formatted(
                            shard.path("name").asString(),
                            shard.path("slots").asInt(),
                            shard.path("address").asString()));
        }
        if (state.hasNonNull("move")) {
            lines.add(describe(state.path("move")));
        }
        shell.result(state, String.join("\n", lines));
    }

    private static String describe(JsonNode move) {
        return "Moving to %s, %s: %,d of %,d slots handed over, %,d rows copied"
                .formatted(
                        move.path("to").asString(),
                        move.path("step").asString(),
                        move.path("slotsMoved").asInt(),
                        move.path("slots").asInt(),
                        move.path("rows").asLong());
    }
}
