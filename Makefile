.PHONY: demo test lint bench faults faults-short setup

# uv is installed into the checkout where the machine has none.
UV := $(shell command -v uv 2>/dev/null || echo .uv/bin/uv)
BIN := .venv/bin

demo: setup
	$(BIN)/wordline demo

# The tests start many processes, which must not each compile the source again.
test: setup
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n 2

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/python -m tools.bench

faults: setup
	$(BIN)/python -m tools.faults

faults-short: setup
	$(BIN)/python -m tools.faults --short

setup: | $(UV)
	@$(UV) sync --frozen --quiet --python python3

.uv/bin/uv:
	python3 -m venv .uv
	.uv/bin/pip install --quiet uv
