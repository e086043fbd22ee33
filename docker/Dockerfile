# The versehue command. It needs a Neo4j server: see compose.yaml.
FROM python:3.12-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends tesseract-ocr tesseract-ocr-eng \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --create-home scholar \
    && install -d -o scholar /versehue /books

USER scholar
ENV VERSEHUE_HOME=/versehue
WORKDIR /books
ENTRYPOINT ["versehue"]
CMD ["--help"]
