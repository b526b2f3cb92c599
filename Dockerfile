FROM python:3.13-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY shared shared
COPY server server
# The server hands the client to guests, so the image holds it too.
COPY client client
RUN pip install --no-cache-dir --constraint constraints.txt .

RUN useradd --uid 10001 --no-create-home battleship \
    && install --directory --owner battleship --mode 700 /data
USER 10001
WORKDIR /data
VOLUME /data

ENV BATTLESHIP_DATA=/data BATTLESHIP_PORT=9000 BATTLESHIP_NAME=Battleship
EXPOSE 9000 9022

# http.client, unlike urllib, ignores the proxy variables that Docker may pass in.
HEALTHCHECK --interval=15s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['BATTLESHIP_PORT']), timeout=4); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]

CMD ["battleship-server"]
