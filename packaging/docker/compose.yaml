# Two nodes on one PostgreSQL store, with their own validating resolver. See docs/installing.md.
name: doorstep

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-node: &node
  <<: *confined
  build:
    context: ../..
    dockerfile: packaging/docker/Dockerfile
    target: doorstep
  environment:
    DOORSTEP_DB: postgresql://doorstep:${POSTGRES_PASSWORD:?set it in .env, to letters and digits}@postgres/doorstep
    DOORSTEP_CONTACT: ${DOORSTEP_CONTACT:?set it in .env, to where the owner of a site reaches you}
    DOORSTEP_RESOLVER: 172.29.53.53:5353
  # SQLite and Conscrypt unpack their native libraries into /tmp.
  tmpfs: ["/tmp:exec,mode=1777"]
  depends_on:
    postgres:
      condition: service_healthy
    unbound:
      condition: service_started
  healthcheck:
    test:
      - CMD
      - bash
      - -c
      - exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /healthz HTTP/1.0\r\nHost:localhost\r\n\r\n' >&3 && head -1 <&3 | grep -q ' 200'
    interval: 30s
    timeout: 5s
    start_period: 60s

services:
  node1:
    <<: *node
    command: [serve, --node=node1]
    ports: ["127.0.0.1:8080:8080"]

  node2:
    <<: *node
    command: [serve, --node=node2]
    ports: ["127.0.0.1:8081:8080"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: doorstep
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["store:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=doorstep]
      interval: 5s
      start_period: 60s

  unbound:
    <<: *confined
    build:
      context: ../..
      dockerfile: packaging/docker/Dockerfile
      target: unbound
    ulimits:
      nofile: 32768
    networks:
      default:
        # Doorstep takes a resolver by its address, never by a name.
        ipv4_address: 172.29.53.53

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.53.0/24
          ip_range: 172.29.53.128/25

volumes:
  store:
