FROM python:3.13-slim AS build
WORKDIR /build
COPY . .
RUN python3 -m venv /opt/adut \
 && /opt/adut/bin/pip install --quiet --no-cache-dir --disable-pip-version-check -c constraints.txt .

FROM python:3.13-slim
COPY --from=build /opt/adut /opt/adut
RUN install -d -o 10001 -g 10001 /data
ENV PATH=/opt/adut/bin:$PATH \
    HOME=/tmp \
    ADUT_DATABASE=/data/adut.db \
    ADUT_HEALTH_PORT=8080
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["python", "-m", "bot.hosting.probe"]
ENTRYPOINT ["adut"]
CMD ["run"]
