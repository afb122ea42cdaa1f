server.tomcat:
  accept-count: 1024
  keep-alive-timeout: 75s
  max-keep-alive-requests: -1

spring:
  main.banner-mode: "off"
  threads.virtual.enabled: true
  jackson.default-property-inclusion: non_null
  mvc:
    formcontent.filter.enabled: false
    publish-request-handled-events: false
    servlet.load-on-startup: 1
  data.redis:
    repositories.enabled: false
    timeout: 5s
    # Single commands share one connection, and each pipeline borrows one of these.
    lettuce.pool:
      max-active: 64
      max-idle: 64
      max-wait: 5s
