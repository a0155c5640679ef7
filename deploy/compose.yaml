# In this folder: `docker compose run --rm kawa setup`, and then `docker compose up -d`.
name: kawa

services:
  kawa:
    image: kawa
    pull_policy: build
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # `kawa setup` keeps the token on the volume. Other settings can go in .env, at the top of the checkout.
    env_file:
      - path: ../.env
        required: false
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 15s
    logging:
      driver: local # which, unlike the default, deletes old logs

volumes:
  data:
    name: kawa
