package dev.relation.stack.host;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The ports of the one address that a stack listens on. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";
    public static final int TIMEOUT_MS = 5000;

    /** Below the ports that systems give to outgoing connections, so that a killed member gets its own back. */
    private static final String DEFAULT_RANGE = "20000-31999";

    private Loopback() {}

    public static boolean isFree(int port) {
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.ofLiteral(HOST), port));
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    /** The first of {@code count} free ports in a row, from the range in {@code RELATION_FREE_PORTS} if that is set. */
    public static int findFree(int count) {
        return findFree(count, _ -> true);
    }

    public static int findFree(int count, IntPredicate allowed) {
        String range = System.getenv().getOrDefault("RELATION_FREE_PORTS", DEFAULT_RANGE);
        var bounds = Pattern.compile("(\\d{1,5})-(\\d{1,5})").matcher(range);
        if (!bounds.matches()) {
            throw new StackException("RELATION_FREE_PORTS must look like " + DEFAULT_RANGE + ", not " + range);
        }
        return ThreadLocalRandom.current()
                .ints(100, Integer.parseInt(bounds.group(1)), Integer.parseInt(bounds.group(2)) - count + 2)
                .filter(first -> IntStream.range(first, first + count).allMatch(allowed.and(Loopback::isFree)))
                .findFirst()
                .orElseThrow(() -> new StackException("found no " + count + " free ports in a row in " + range));
    }

    /** Whether a GET is answered with 200. It times out after five seconds. */
    public static boolean answersOk(URI url) throws IOException {
        var call = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
        call.setConnectTimeout(TIMEOUT_MS);
        call.setReadTimeout(TIMEOUT_MS);
        try {
            return call.getResponseCode() == HttpURLConnection.HTTP_OK;
        } finally {
            call.disconnect();
        }
    }

    /** A connection whose reads time out after five seconds. */
    public static Socket connect(int port) throws IOException {
        var socket = new Socket();
        socket.setSoTimeout(TIMEOUT_MS);
        socket.connect(new InetSocketAddress(InetAddress.ofLiteral(HOST), port), TIMEOUT_MS);
        return socket;
    }
}
