<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.relation</groupId>
    <artifactId>relation</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>relation-drill</artifactId>
  <description>The fault drill and its checker</description>

  <dependencies>
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-stack</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
