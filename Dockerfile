FROM eclipse-temurin:25-jdk AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    ./mvnw -B -q -Dmaven.test.skip -pl relation-cli,relation-server -am package

# The server, which takes its settings from the environment. The command line is /opt/relation/cli/relation-cli.jar.
FROM eclipse-temurin:25-jre
COPY --from=build /source/relation-cli/target/lib /opt/relation/cli/lib
COPY --from=build /source/relation-cli/target/relation-cli.jar /opt/relation/cli/
COPY --from=build /source/relation-server/target/lib /opt/relation/server/lib
COPY --from=build /source/relation-server/target/relation-server.jar /opt/relation/server/
USER nobody
ENTRYPOINT ["java", "-XX:+UseCompactObjectHeaders", "-XX:MaxTenuringThreshold=1", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/relation/server/relation-server.jar"]
