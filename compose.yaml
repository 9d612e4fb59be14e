name: wordline

services:
  web:
    build: .
    env_file: .env
    environment:
      REDIS_URL: redis://store:6379
      HOST: 0.0.0.0
      PORT: 8000
    ports:
      - 127.0.0.1:${PORT:-8000}:8000 # Loopback only: a tunnel or a TLS proxy goes in front.
    depends_on:
      store:
        condition: service_healthy
    init: true
    restart: unless-stopped
    stop_grace_period: 30s # Time to finish the requests and sends that are under way.

  store:
    image: valkey/valkey:9
    command: valkey-server --appendonly yes --maxmemory-policy noeviction
    volumes:
      - store:/data
    healthcheck:
      test: valkey-cli ping | grep -q PONG
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  store:
