<!-- Standard output is for the result. -->
<configuration>
  <appender name="error" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%level %logger: %message%n</pattern>
    </encoder>
  </appender>
  <root level="WARN">
    <appender-ref ref="error"/>
  </root>
</configuration>
