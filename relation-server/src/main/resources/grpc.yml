spring.grpc.server:
  reflection.enabled: true
  inbound:
    message.max-size: 1MB
    metadata.max-size: 16KB
  keepalive:
    time: 1m
    timeout: 20s
    permit.time: 10s
    connection.max-idle-time: 30m
  shutdown.grace-period: 8s
  # An instance answers with any one store down, so the health of the stores must not take it out of rotation.
  health.schedule.enabled: false

# It warns, with a stack trace, whenever a client cancels a stream that has a chunk on its way.
logging.level.io.grpc.netty.NettyServerHandler: error
# It quotes what was sent to this port in place of HTTP/2, with any token in it.
logging.level.io.grpc.netty.NettyServerTransport.connections: warn
