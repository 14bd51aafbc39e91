PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
C_SOURCES = $(wildcard solvers/kernels/c/*.[ch])
AGAINST ?= HEAD
SCOWL ?= /usr/share/dict/scowl

.PHONY: run test lint sanitize bench speed compare soak dictionary weights clean

run: $(VENV)/installed
	$(BIN)/python run.py $(ARGS)

test: $(VENV)/installed-dev
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	for source in $(filter %.c,$(C_SOURCES)); do \
		$(CC) -std=gnu11 -O3 -Wall -Wextra -Werror -c -o /dev/null $$source -I$(INCLUDE) || exit 1; done

# The kernels' tests, on a copy of the project built with AddressSanitizer and UBSan. Needs GCC.
sanitize: $(VENV)/installed-dev
	rm -rf build/sanitize && mkdir -p build/sanitize && cp -R solvers tests pyproject.toml build/sanitize
	$(CC) -std=gnu11 -O2 -g -fsanitize=address,undefined -fno-sanitize-recover=all -shared -fPIC -I$(INCLUDE) \
		-DGRIDSOLVE_VERSION=$(VERSION) $(filter %.c,$(C_SOURCES)) -lm -o build/sanitize/solvers/kernels/_native.abi3.so
	cd build/sanitize && LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 \
		PYTHONMALLOC=malloc $(abspath $(BIN))/python -m pytest --capture=sys tests/kernels

bench: $(VENV)/installed-dev
	$(BIN)/python -m pytest tests/benchmarks --benchmark-only --benchmark-columns=min,median,max,rounds $(ARGS)

speed: $(VENV)/installed-dev
	$(BIN)/python -m tests.benchmarks.ratios $(ARGS)

compare: $(VENV)/installed-dev
	$(BIN)/python -m tests.benchmarks.compare $(AGAINST) $(ARGS)

soak: $(VENV)/installed-dev
	$(BIN)/python -m tests.soak $(ARGS)

# From Debian's scowl: English and American words up to size 70, without their accents; and how they are spelt.
dictionary: $(VENV)/installed
	cat $(foreach size,10 20 35 40 50 55 60 70,$(SCOWL)/english-words.$(size) $(SCOWL)/american-words.$(size)) \
		| LC_ALL=C.UTF-8 iconv -f UTF-8 -t ASCII//TRANSLIT | LC_ALL=C grep -x '[a-z]\{2,\}' | LC_ALL=C sort -u \
		> solvers/data/english.txt
	$(BIN)/python -m training.spelling

# The classifier of pictured letters, from Debian's fonts. It names those that are missing.
weights: $(VENV)/installed-dev
	$(BIN)/python -m pip install --quiet --disable-pip-version-check torch==2.13.0
	$(BIN)/python -m training $(ARGS)

clean:
	rm -rf $(VENV) build dist *.egg-info solvers/kernels/*.so

VERSION = $(shell $(BIN)/python -c 'import solvers; print(solvers.__version__)')
INCLUDE = $(shell $(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml setup.py solvers/__init__.py $(C_SOURCES) | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml setup.py solvers/__init__.py $(C_SOURCES) | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ $(VENV)/installed
