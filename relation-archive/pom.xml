<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.relation</groupId>
    <artifactId>relation</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>relation-archive</artifactId>
  <description>The archive: the launcher, the programs with their libraries, and the docs</description>

  <properties>
    <archive.format>tar.gz</archive.format>
  </properties>

  <!-- The programs. The libraries, and the list of their licences, follow from these. -->
  <dependencies>
    <!-- First, or the list would lack what the server excludes from the web starter and the baseline keeps. -->
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-bench</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.relation</groupId>
      <artifactId>relation-server</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>add-third-party</goal>
            </goals>
            <configuration>
              <force>true</force>
              <includedScopes>compile,runtime</includedScopes>
              <excludedGroups>dev\.relation</excludedGroups>
              <fileTemplate>${project.basedir}/src/assembly/third-party.ftl</fileTemplate>
              <licenseMergesUrl>${project.baseUri}src/assembly/licence-names.txt</licenseMergesUrl>
              <outputDirectory>${project.build.directory}/licences</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/archive.xml</descriptor>
              </descriptors>
              <formats>
                <format>${archive.format}</format>
              </formats>
              <finalName>relation-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
              <overrideUid>0</overrideUid>
              <overrideGid>0</overrideGid>
              <overrideUserName>root</overrideUserName>
              <overrideGroupName>root</overrideGroupName>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <archive.file>${project.build.directory}/relation-${project.version}.${archive.format}</archive.file>
            <archive.version>${project.version}</archive.version>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Compressing 200 MB of jars takes longer than all the rest, and a test would only unpack them again. -->
    <profile>
      <id>check</id>
      <properties>
        <archive.format>tar</archive.format>
      </properties>
    </profile>
  </profiles>
</project>
