FROM python:3.15-slim

RUN --mount=target=/source pip install --no-cache-dir /source

RUN useradd --create-home --uid 10001 storyline \
    && install --directory --owner storyline --group storyline --mode 700 /data
USER 10001
WORKDIR /home/storyline
ENV STORYLINE_HOME=/data PYTHONUNBUFFERED=1
VOLUME /data

EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]

# Beyond loopback, `serve` refuses to start without STORYLINE_TOKEN.
CMD ["storyline", "serve", "--host", "0.0.0.0", "--port", "8000"]
