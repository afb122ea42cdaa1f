<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.relation</groupId>
    <artifactId>relation</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>relation-tests</artifactId>
  <description>Tests that need the real servers, on one shared stack</description>

  <dependencies>
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-server</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-stack</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-drill</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-bulk</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-match</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Only so that its jar is built first: the tests run it as a process. -->
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-cli</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-firefox-driver</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The servers that the tests start and restart never run long enough to repay the optimizing compiler. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <JDK_JAVA_OPTIONS>-XX:TieredStopAtLevel=1</JDK_JAVA_OPTIONS>
          </environmentVariables>
        </configuration>
      </plugin>
      <!-- These tests start the server from its jar, so they run after packaging. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <JDK_JAVA_OPTIONS>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</JDK_JAVA_OPTIONS>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
