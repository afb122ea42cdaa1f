package dev.relation.stack.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.relation.stack.host.Daemon;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.CondaPrograms;
import dev.relation.stack.plan.Endpoint;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The cache: a Redis that starts empty, unless it is being restored. */
public record Redis(Cache cache, Endpoint endpoint) implements CopyProgram {
    public static final String DUMP = "dump.rdb";

    /** The settings that do not depend on where the server runs. */
    public String configuration() {
        return """
                requirepass %s
                maxmemory 512mb
                maxmemory-policy allkeys-lru
                save ""
                """.formatted(endpoint.password());
    }

    @Override
    public List<Integer> ports() {
        return List.of(endpoint.port());
    }

    @Override
    public List<String> prepare(Path folder, Path log) throws IOException, InterruptedException {
        Files.createDirectories(folder.resolve(DATA));
        String place = "bind %s\nport %d\ndir %s\n".formatted(endpoint.host(), endpoint.port(), DATA);
        Path file = Folders.writePrivate(folder.resolve("redis.conf"), configuration() + place);
        return List.of(CondaPrograms.path(cache, "redis-server"), file.toString());
    }

    @Override
    public boolean probe() throws IOException {
        return call("PING").equals("+PONG");
    }

    /** A restored dump is loaded once only. */
    @Override
    public void started(Path folder) throws IOException {
        Files.deleteIfExists(folder.resolve(DATA).resolve(DUMP));
    }

    @Override
    public void backUp(Daemon server, Path data, Path target) throws IOException {
        save();
        Files.move(data.resolve(DUMP), Files.createDirectory(target).resolve(DUMP));
    }

    /** Has the server write its dump. */
    public void save() throws IOException {
        String answer = call("SAVE");
        if (!answer.equals("+OK")) {
            throw new IOException("Redis answered SAVE with " + answer);
        }
    }

    private String call(String command) throws IOException {
        try (var socket = Loopback.connect(endpoint.port())) {
            socket.getOutputStream().write(("AUTH " + endpoint.password() + "\r\n" + command + "\r\n").getBytes(UTF_8));
            var answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            answers.readLine();
            return String.valueOf(answers.readLine());
        }
    }
}
