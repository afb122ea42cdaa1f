<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.relation</groupId>
    <artifactId>relation</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>relation-search</artifactId>
  <description>Search by name within a list, on OpenSearch</description>

  <dependencies>
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-autoconfigure</artifactId>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-web</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
