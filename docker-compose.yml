# Run one of the two services; they share a port and the games. See docs/docker.md.
#   docker compose up -d        on any system; guests type the address
#   docker compose up -d lan    on Linux; guests find the server by themselves
name: battleship

x-server: &server
  build: .
  restart: unless-stopped
  # Reaps the computer players' workers and SSH guests' processes.
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes:
    - data:/data

x-settings: &settings
  BATTLESHIP_ADVERTISE: ${BATTLESHIP_ADVERTISE:-}
  BATTLESHIP_NAME: ${BATTLESHIP_NAME:-Battleship}
  BATTLESHIP_PASSWORD: ${BATTLESHIP_PASSWORD:-}
  BATTLESHIP_PORT: ${BATTLESHIP_PORT:-9000}
  # `on` lets guests play by SSH.
  BATTLESHIP_SSH: ${BATTLESHIP_SSH:-}
  BATTLESHIP_SSH_PORT: ${BATTLESHIP_SSH_PORT:-}

services:
  server:
    <<: *server
    ports:
      # IPv4 only: Docker may relay IPv6 callers from the bridge's address, so that they look nearby.
      - "0.0.0.0:${BATTLESHIP_PORT:-9000}:${BATTLESHIP_PORT:-9000}"
      - "0.0.0.0:${BATTLESHIP_SSH_PORT:-9022}:${BATTLESHIP_SSH_PORT:-9022}"
    environment:
      <<: *settings
      # The door opens on the port that is published, even if BATTLESHIP_SSH names another.
      BATTLESHIP_SSH_PORT: ${BATTLESHIP_SSH_PORT:-9022}
      BATTLESHIP_BRIDGED: "1"
      # An announcement would never leave the bridge.
      BATTLESHIP_NO_ANNOUNCE: "1"

  lan:
    <<: *server
    profiles: [lan]
    network_mode: host
    environment: *settings

volumes:
  data:
