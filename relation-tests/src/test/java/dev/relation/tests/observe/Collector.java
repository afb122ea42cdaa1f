package dev.relation.tests.observe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toMap;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import com.sun.net.httpserver.HttpServer;
import dev.relation.stack.host.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Receives OTLP on loopback. It reads the messages by their field numbers in {@code trace.proto}. */
final class Collector implements AutoCloseable {
    record Span(
            String trace,
            String id,
            String parent,
            String name,
            boolean isServer,
            boolean isError,
            Map<String, String> attributes) {}

    record Delivery(String path, String key, String body) {}

    final List<Span> spans = new CopyOnWriteArrayList<>();
    final List<Delivery> deliveries = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    Collector() throws IOException {
        server =
                HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral(Loopback.HOST), Loopback.findFree(1)), 0);
        server.createContext("/", exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            deliveries.add(new Delivery(
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestHeaders().getFirst("x-key"),
                    new String(body, ISO_8859_1)));
            spans.addAll(messages(UnknownFieldSet.parseFrom(body), 1)
                    .flatMap(resource -> messages(resource, 2))
                    .flatMap(scope -> messages(scope, 2))
                    .map(Collector::span)
                    .toList());
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        server.start();
    }

    String url() {
        return "http://" + Loopback.HOST + ":" + server.getAddress().getPort() + "/v1/traces";
    }

    Span awaitServerSpan(String trace) {
        return await().until(
                        () -> spans.stream()
                                .filter(span -> span.isServer() && span.trace().equals(trace))
                                .toList(),
                        found -> !found.isEmpty())
                .getFirst();
    }

    List<Span> childrenOf(Span parent) {
        return spans.stream().filter(span -> span.parent().equals(parent.id())).toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static Span span(UnknownFieldSet span) {
        HexFormat hex = HexFormat.of();
        return new Span(
                hex.formatHex(bytes(span, 1).toByteArray()),
                hex.formatHex(bytes(span, 2).toByteArray()),
                hex.formatHex(bytes(span, 4).toByteArray()),
                bytes(span, 5).toStringUtf8(),
                span.getField(6).getVarintList().contains(2L),
                messages(span, 15)
                        .anyMatch(status -> status.getField(3).getVarintList().contains(2L)),
                messages(span, 9).collect(toMap(pair -> bytes(pair, 1).toStringUtf8(), Collector::value)));
    }

    private static String value(UnknownFieldSet pair) {
        UnknownFieldSet value = messages(pair, 2).findFirst().orElseThrow();
        return value.asMap().values().stream()
                .flatMap(field -> field.getVarintList().stream())
                .map(String::valueOf)
                .findFirst()
                .orElse(bytes(value, 1).toStringUtf8());
    }

    private static ByteString bytes(UnknownFieldSet message, int field) {
        return ByteString.copyFrom(message.getField(field).getLengthDelimitedList());
    }

    private static Stream<UnknownFieldSet> messages(UnknownFieldSet message, int field) {
        return message.getField(field).getLengthDelimitedList().stream().map(bytes -> {
            try {
                return UnknownFieldSet.parseFrom(bytes);
            } catch (InvalidProtocolBufferException e) {
                throw new IllegalStateException(e);
            }
        });
    }
}
