<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.relation</groupId>
    <artifactId>relation</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>relation-kafka</artifactId>
  <description>Events out and commands in</description>

  <dependencies>
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-kafka</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
    </dependency>
  </dependencies>
</project>
