name: kirkwood

services:
  server:
    image: kirkwood
    # Never look for this name in a registry; with nothing changed, the build is instant.
    pull_policy: build
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args:
        BASE_IMAGE: ${BASE_IMAGE:-docker.io/library/debian:12-slim}
        COMMIT: ${COMMIT:-unknown}
    restart: unless-stopped
    # Any setting of docs/settings.md goes here. The image itself keeps all that lasts in
    # /data, and resumes interrupted matches from there.
    environment:
      KIRKWOOD_RECORD_MAX_SIZE: 2G
      KIRKWOOD_LOG_FORMAT: json
      # For links.
      KIRKWOOD_PUBLIC_PORT: ${GAME_PORT:-7777}
      KIRKWOOD_PUBLIC_WEB_PORT: ${WEB_PORT:-}
      KIRKWOOD_PUBLIC_URL: ${DOMAIN:+https://}${DOMAIN:-}
      KIRKWOOD_TRUSTED_PROXY: ${DOMAIN:+${IPV6_PREFIX:-fd4b:6972:6b77}::443}
    ports:
      - ${GAME_PORT:-7777}:7777/udp
      - ${WEB_PORT:-${GAME_PORT:-7777}}:7777/tcp
    # Health and metrics need no password, so only other containers reach them, as server:7778.
    expose:
      - "7778"
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &logging
      driver: json-file
      options:
        max-size: 10m
        max-file: "5"

  # DOMAIN=play.example.org docker compose --profile https up -d
  caddy:
    profiles: [https]
    image: docker.io/library/caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:-}
    ports: ["80:80", "443:443"]
    networks:
      default:
        # A fixed address, so that the server can trust this container and no other.
        ipv6_address: ${IPV6_PREFIX:-fd4b:6972:6b77}::443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    read_only: true
    tmpfs: [/config]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging: *logging

networks:
  default:
    # Without it, every player on IPv6 would seem to come from one address.
    enable_ipv6: ${IPV6:-true}
    ipam:
      config:
        - subnet: ${IPV6_PREFIX:-fd4b:6972:6b77}::/64

volumes:
  data:
  certificates:
