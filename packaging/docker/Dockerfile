# From the project's root: docker build -f packaging/docker/Dockerfile -t doorstep .

FROM maven:3-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode -Prelease -Dquick -DskipTests package
RUN mkdir /opt/doorstep && tar -xzf packaging/target/doorstep-*-linux-*.tar.gz -C /opt/doorstep --strip-components=1

# The resolver of compose.yaml.
FROM debian:trixie-slim AS unbound
RUN apt-get update && apt-get install -y --no-install-recommends unbound dns-root-data && rm -rf /var/lib/apt/lists/*
COPY packaging/docker/unbound.conf /etc/unbound/unbound.conf
USER unbound
ENTRYPOINT ["/usr/sbin/unbound", "-d", "-p"]

FROM debian:trixie-slim AS doorstep
COPY --from=build /opt/doorstep /opt/doorstep
RUN useradd --uid 10001 --home-dir /var/lib/doorstep --create-home --shell /usr/sbin/nologin doorstep
# A cache for faster starts would be made anew in each container, and end with it.
ENV PATH=/opt/doorstep/bin:$PATH DOORSTEP_AOT=off DOORSTEP_BIND=0.0.0.0
USER 10001
WORKDIR /var/lib/doorstep
VOLUME /var/lib/doorstep
EXPOSE 8080
ENTRYPOINT ["doorstep"]
CMD ["serve"]
