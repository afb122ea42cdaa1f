package dev.relation.stack.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.plan.Endpoint;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What Redis nodes and sentinels have in common. */
final class RedisCalls {
    private RedisCalls() {}

    /** The answer as lines of text, without its nesting. A status or an error keeps its first character. */
    static List<String> call(Endpoint server, String command) throws IOException {
        try (var socket = Loopback.connect(server.port())) {
            socket.getOutputStream().write(("AUTH " + server.password() + "\r\n" + command + "\r\n").getBytes(UTF_8));
            var answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
            line(answers);
            return answer(answers);
        }
    }

    /** An id that stays across restarts, so that the others take the member back. */
    static String id(Endpoint server) {
        return Hashing.sha256().hashString(server.address(), UTF_8).toString().substring(0, 40);
    }

    private static List<String> answer(BufferedReader answers) throws IOException {
        String head = line(answers);
        if (!head.matches("[*$]\\d+")) {
            return List.of(head);
        }
        int size = Integer.parseInt(head.substring(1));
        List<String> lines = new ArrayList<>();
        // A text counts its bytes and ends with a line break of its own; an array counts its elements.
        boolean isText = head.startsWith("$");
        for (int left = isText ? size + 2 : size;
                left > 0;
                left -= isText ? lines.getLast().length() + 2 : 1) {
            lines.addAll(isText ? List.of(line(answers)) : answer(answers));
        }
        return List.copyOf(lines);
    }

    private static String line(BufferedReader answers) throws IOException {
        return Optional.ofNullable(answers.readLine()).orElseThrow(() -> new EOFException("Redis hung up"));
    }
}
