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
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "5"

volumes:
  data:
