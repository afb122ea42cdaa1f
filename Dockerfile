FROM eclipse-temurin:25-jdk AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mkdir /opt/relation && tar -xzf "$(./relation package)" -C /opt/relation --strip-components=1

# The archive, unpacked. It runs the server, which takes its settings from the environment or from arguments. For the other
# commands, make `relation` the entry point.
FROM eclipse-temurin:25-jre
COPY --from=build /opt/relation /opt/relation
RUN ln -s /opt/relation/bin/relation /usr/local/bin/relation
# By number, so that Kubernetes can tell that it is not root.
USER 65534:65534
# The only folder that it writes, so the root file system can be read-only.
VOLUME /tmp
ENV TMPDIR=/tmp
ENTRYPOINT ["relation", "serve"]
