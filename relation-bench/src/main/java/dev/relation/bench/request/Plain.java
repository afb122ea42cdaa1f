package dev.relation.bench.request;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import dev.relation.v1.AdminGrpc;
import dev.relation.v1.RelationsGrpc;
import io.grpc.MethodDescriptor;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Any call, of whose answer only the status is checked.
 *
 * @param name an HTTP method and a path, or the name of an RPC
 * @param body JSON, or nothing
 */
public record Plain(String name, String body) implements Request {
    public static final Map<String, MethodDescriptor<?, ?>> RPCS = Stream.of(
                    RelationsGrpc.getServiceDescriptor(), AdminGrpc.getServiceDescriptor())
            .flatMap(service -> service.getMethods().stream())
            .collect(Collectors.toUnmodifiableMap(MethodDescriptor::getBareMethodName, method -> method));

    public Plain(String name) {
        this(name, "");
    }

    @Override
    public Http http() {
        String[] parts = name.split(" ", 2);
        return new Http(parts[0], parts[1], body);
    }

    @Override
    @SuppressWarnings("unchecked") // The generated methods all carry messages.
    public Rpc rpc() {
        var method = (MethodDescriptor<Message, Message>) Objects.requireNonNull(RPCS.get(name), name);
        var marshaller = (MethodDescriptor.PrototypeMarshaller<Message>) method.getRequestMarshaller();
        Message.Builder message =
                Objects.requireNonNull(marshaller.getMessagePrototype()).newBuilderForType();
        try {
            JsonFormat.parser().merge(body.isEmpty() ? "{}" : body, message);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException(name + " does not take " + body, e);
        }
        return new Rpc(method, message.build());
    }

    @Override
    public boolean accepts(JsonNode answer) {
        return true;
    }
}
