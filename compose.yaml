services:
  adut:
    build: .
    restart: unless-stopped
    init: true
    env_file: .env
    environment:
      # Whatever .env says, the database belongs on the volume.
      ADUT_DATABASE: /data/adut.db
      ADUT_HEALTH_PORT: "8080"
      # To read /health and /metrics from the host, uncomment this and the ports below.
      # ADUT_HEALTH_HOST: 0.0.0.0
    # ports: ["127.0.0.1:8080:8080"]
    volumes: ["data:/data"]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
