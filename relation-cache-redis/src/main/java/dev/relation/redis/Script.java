package dev.relation.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.springframework.data.redis.core.script.RedisScript;

/** The Lua scripts. Each is the file of its name, after the shared files that it names. */
enum Script {
    PROBE,
    SCAN,
    COUNT,
    READ_PAGE("marker", "list"),
    READ_HEADS("marker", "head"),
    STORE_LIST("marker", "list", "changes"),
    STORE_HEAD("marker", "head", "changes"),
    APPLY("marker", "list", "head", "changes"),
    INSPECT("list", "head");

    /** One run of a script. */
    record Call(Script script, Node node, List<byte[]> keys, List<byte[]> arguments) {}

    private final String text;
    private final String sha;

    Script(String... shared) {
        StringBuilder source = new StringBuilder(read("shared/stamp"));
        for (String part : shared) {
            source.append(read("shared/" + part));
        }
        text = source.append(read(name().toLowerCase(Locale.ROOT))).toString();
        sha = RedisScript.of(text).getSha1();
    }

    String text() {
        return text;
    }

    String sha() {
        return sha;
    }

    /** The arguments are those after the epoch. */
    Call call(Route route, List<byte[]> keys, List<byte[]> arguments) {
        List<byte[]> all = new ArrayList<>(1 + arguments.size());
        all.add(Wire.text(route.epoch()));
        all.addAll(arguments);
        return new Call(this, route.node(), keys, all);
    }

    private static String read(String name) {
        try {
            return Resources.toString(Resources.getResource(Script.class, name + ".lua"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
