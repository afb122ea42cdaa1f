server:
  # Room for 500 ids of 19 digits with escaped commas, a large JWT and a Relation-Token.
  max-http-request-header-size: 32KB
  tomcat:
    accept-count: 1024
    connection-timeout: 20s
    # Longer than the idle timeout of the usual load balancers, so that they close first.
    keep-alive-timeout: 75s
    max-keep-alive-requests: -1
    processor-cache: 1024

spring:
  jackson:
    read.strict-duplicate-detection: true
    default-property-inclusion: non_null
    deserialization:
      accept-float-as-int: false
      # A misspelt ifVersion must not become an unconditional write.
      fail-on-unknown-properties: true
    mapper:
      allow-coercion-of-scalars: false
    factory.constraints.read:
      max-nesting-depth: 20
      max-token-count: 100000
  mvc:
    formcontent.filter.enabled: false
    publish-request-handled-events: false
    servlet.load-on-startup: 1
  servlet.encoding.enabled: false
  servlet.multipart.enabled: false
  web.resources.add-mappings: false

management:
  endpoints.web.exposure.include: health,metrics,prometheus
  endpoint.health:
    probes.enabled: true
    # Only admins get that far. The probes give a bare status whatever this says.
    show-details: always
    status.order: down, out-of-service, degraded, up, unknown

springdoc:
  api-docs.enabled: true
  paths-to-match: /v1/**
  default-produces-media-type: application/json
  override-with-generic-response: false
  swagger-ui:
    enabled: true
    disable-swagger-default-url: true
    try-it-out-enabled: true

# A client's mistake is answered, not logged.
logging.level:
  # These two quote a malformed request or cookie, with any token in it.
  org.apache.coyote: warn
  org.apache.tomcat.util.http: warn
  org.springframework.web.servlet.PageNotFound: error
  org.springframework.web.servlet.mvc.support.DefaultHandlerExceptionResolver: error
