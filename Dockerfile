FROM python:3.13-slim-bookworm AS build
RUN pip install --no-cache-dir "uv>=0.13,<0.14"
ENV UV_PROJECT_ENVIRONMENT=/opt/wordline UV_PYTHON_DOWNLOADS=never UV_NO_CACHE=1
WORKDIR /src
# The libraries first, so that a change to a prompt doesn't install them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.13-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libenchant-2-2 hunspell-en-us \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --create-home --uid 10001 wordline && install -d -o wordline -g wordline /data
COPY --from=build /opt/wordline /opt/wordline
ENV PATH=/opt/wordline/bin:$PATH WORDLINE_DATA_DIR=/data
USER wordline
WORKDIR /home/wordline
# The game would run without Enchant, so its absence is caught here.
RUN python -c "from wordline import words; raise SystemExit(words.enchant_fault())"
# Fetched now, so that no container's start depends on the model hub.
RUN python -c "from wordline.language import encoder; encoder.load()"
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(f\"http://127.0.0.1:{os.getenv('PORT') or 8000}/healthz\", timeout=5)"]
CMD ["wordline", "serve"]
