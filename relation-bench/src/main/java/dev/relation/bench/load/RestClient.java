package dev.relation.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.relation.bench.request.Request.Http;
import dev.relation.bench.request.Request.Signed;
import dev.relation.stack.host.Loopback;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** HTTP/1.1 on up to 64 kept connections, with one request at a time on each. Further requests wait their turn. */
public final class RestClient implements Client {
    private record Exchange(Signed call, boolean keepBody, Reply reply) {}

    private final EventLoop loop;
    private final Bootstrap server;
    private final ChannelGroup channels;
    private final Deque<Connection> idle = new ArrayDeque<>();
    private final Deque<Exchange> waiting = new ArrayDeque<>();
    private int connections;

    public RestClient(EventLoop loop, int port) {
        this.loop = loop;
        this.server =
                new Bootstrap().group(loop).channel(NioSocketChannel.class).remoteAddress(Loopback.HOST, port);
        this.channels = new DefaultChannelGroup(loop);
    }

    @Override
    public EventLoop loop() {
        return loop;
    }

    @Override
    public void send(Signed call, boolean keepBody, Reply reply) {
        waiting.add(new Exchange(call, keepBody, reply));
        dispatch();
    }

    @Override
    public void close() {
        channels.close().awaitUninterruptibly();
    }

    private void dispatch() {
        while (!waiting.isEmpty() && (!idle.isEmpty() || connections < CONCURRENCY)) {
            if (idle.isEmpty()) {
                connect(waiting.remove());
            } else {
                idle.pop().begin(waiting.remove());
            }
        }
    }

    private void connect(Exchange first) {
        connections++;
        var connection = new Connection();
        var connecting = server.clone().handler(connection).connect();
        var _ = connecting.addListener(_ -> {
            if (connecting.isSuccess()) {
                channels.add(connecting.channel());
                connection.begin(first);
            } else {
                connections--;
                first.reply().failed(String.valueOf(connecting.cause()), false);
                loop.execute(this::dispatch);
            }
        });
    }

    private static String encode(Signed call) {
        Http http = call.request().http();
        return http.method() + " " + http.path() + " HTTP/1.1\r\nHost: " + Loopback.HOST
                + "\r\nAuthorization: Bearer " + call.token()
                + (call.pin() == null ? "" : "\r\nRelation-Source: " + call.pin())
                + (http.body().isEmpty() ? "" : "\r\nContent-Type: application/json")
                + (http.method().equals("GET") ? "" : "\r\nContent-Length: " + ByteBufUtil.utf8Bytes(http.body()))
                + "\r\n\r\n" + http.body();
    }

    private final class Connection extends SimpleChannelInboundHandler<HttpObject> {
        private final ByteArrayOutputStream body = new ByteArrayOutputStream();
        private @Nullable Channel channel;
        private @Nullable Exchange exchange;
        private int status;
        private boolean closes;
        private String cause = "the connection closed";

        void begin(Exchange next) {
            exchange = next;
            Channel open = Objects.requireNonNull(channel);
            ByteBuf request = ByteBufUtil.writeUtf8(open.alloc(), encode(next.call()));
            var _ = open.writeAndFlush(request, open.voidPromise());
        }

        @Override
        public void handlerAdded(ChannelHandlerContext context) {
            channel = context.channel();
            context.pipeline().addFirst(new HttpResponseDecoder(new HttpDecoderConfig().setValidateHeaders(false)));
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, HttpObject part) throws IOException {
            Exchange current = Objects.requireNonNull(exchange, "an answer to no request");
            if (part.decoderResult().isFailure()) {
                throw new IOException(part.decoderResult().cause());
            }
            if (part instanceof HttpResponse response) {
                status = response.status().code();
                closes = !HttpUtil.isKeepAlive(response);
                body.reset();
            }
            if (part instanceof HttpContent content && (current.keepBody() || status >= 300)) {
                content.content().readBytes(body, content.content().readableBytes());
            }
            if (part instanceof LastHttpContent) {
                finish(context, current.reply());
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
            cause = failure.toString();
            var _ = context.close();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            connections--;
            idle.remove(this);
            if (exchange != null) {
                exchange.reply().failed(cause, false);
            }
            dispatch();
        }

        private void finish(ChannelHandlerContext context, Reply reply) {
            exchange = null;
            byte[] bytes = body.toByteArray();
            if (closes) {
                var _ = context.close();
            } else {
                idle.push(this);
            }
            if (status < 300) {
                reply.answered(() -> JsonMapper.shared().readTree(bytes));
            } else {
                reply.failed(status + " " + new String(bytes, UTF_8), status == 503);
            }
            dispatch();
        }
    }
}
