PYTHON ?= python3
BIN := .venv/bin
SETUP := PYTHONPATH=sw/host $(PYTHON) -m sextic.toolchain.bootstrap.setup
PYTEST := $(BIN)/pytest
# Through ccache, the simulators share Verilator's run-time library, and an edit recompiles only what it touches.
CCACHE := OBJCACHE=ccache CMAKE_C_COMPILER_LAUNCHER=ccache CCACHE_DIR="$(CURDIR)/build/ccache" CCACHE_BASEDIR=/
# Each worker takes a stretch of the tests, so that they seldom wait for the same build or repeat a fixture.
TESTS := $(CCACHE) $(PYTEST) -n auto --maxprocesses 4 --dist worksteal

.PHONY: help setup setup-tests run test test-quick test-full test-zephyr sim sim-soc firmware flash boards bitstream program rtl
.PHONY: docs coverage lint format generate figures bench algorithms kss theses cortex-a cores applications bench-linux clean python

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile

setup: python ## Install the tools and .venv/bin/sextic
	@$(SETUP)

setup-tests: python ## Install what only the tests need, too
	@$(SETUP) --tests

run: setup ## Compute one pairing in software and on the accelerator, and compare them
	@$(BIN)/sextic compare

test: setup-tests ## Run the tests, less the slow ones
	@$(TESTS) -m "not slow"

test-quick: setup-tests ## Run a part of them, for use before a commit
	@$(TESTS) -m "not slow" @tests/quick.txt

test-full: setup-tests ## Run every test; it installs Renode, Clang 23 and Rust's sources, about 3.5 GB
	@$(BIN)/python -m sextic.toolchain.bootstrap.renode
	@$(BIN)/python -m sextic.toolchain.bootstrap.new_clang
	@$(BIN)/python -m sextic.toolchain.bootstrap.rust
	@$(TESTS)

test-zephyr: python ## Build and run the Zephyr firmware, in the workspace of ZEPHYR_BASE
	@PYTHONPATH=sw/host $(PYTHON) -m sextic.toolchain.firmware.zephyr
	@$(SETUP) --tests
	@$(BIN)/python -m sextic.toolchain.bootstrap.renode
	@$(PYTEST) -n auto --maxprocesses 4 --dist loadfile tests/zephyr

sim: setup ## Run the cocotb benches; BENCH= and PROFILE= pick, and WAVES=1 writes a waveform
	@$(PYTEST) $(if $(WAVES),-s) $(if $(BENCH),hw/sim/test_$(BENCH).py,hw/sim -m "not slow") \
	  --profile="$(call given,PROFILE)"

sim-soc: setup ## Run the whole system of ulx3s-85f-soc in Verilator, and print its own cycle counts
	@$(BIN)/python -m sextic.bench.system $(if $(call given,RECORD),--record)

# A variable from the environment must not choose a board, still less erase one.
given = $(if $(filter command line,$(origin $(1))),$($(1)))
TARGETS = PYTHONPATH=sw/host $(PYTHON) -m sextic.toolchain.firmware.targets \
  --target "$(call given,TARGET)" --curves "$(call given,CURVES)" --key "$(call given,KEY)"

firmware: python ## Build the application for TARGET=..., with CURVES="..."; see docs/reference/firmware.md
	@$(TARGETS)

flash: python ## Build and load it; TOOL, PORT and PROBE choose how, and RECOVER=yes erases the chip first
	@$(TARGETS) --flash --tool "$(call given,TOOL)" --probe "$(call given,PROBE)" \
	  --port "$(call given,PORT)" --recover "$(call given,RECOVER)"

FPGA = $(BIN)/python -m sextic.toolchain.fpga.commands --board "$(call given,BOARD)" --seed "$(call given,SEED)" \
  --firmware "$(call given,FIRMWARE)"

boards: setup ## List the FPGA boards
	@$(FPGA) boards

bitstream: setup ## Build the bitstream for BOARD=...; see docs/reference/boards.md
	@$(FPGA) bitstream

program: setup ## Build it and load it into SRAM, or with FLASH=yes into flash
	@$(FPGA) program --flash "$(call given,FLASH)"

rtl: setup ## Write the IP block and its bench, for BUS=... and PROFILE=...; see docs/reference/ip.md
	@$(BIN)/python -m sextic.ip --bus "$(call given,BUS)" --profile "$(call given,PROFILE)"

coverage: setup-tests ## Report the lines of C and of RTL that the tests run
	@$(BIN)/python -m sextic.toolchain.quality.coverage
	@$(BIN)/python -m sextic.toolchain.rtl_coverage

lint: setup ## Check the Python, C, Rust and Scala sources
	@$(BIN)/python -m sextic.toolchain.quality.lint

format: setup ## Format them
	@$(BIN)/python -m sextic.toolchain.quality.lint --fix

generate: setup ## Rewrite the generated files that are committed
	@$(BIN)/python -m sextic.generate

docs: setup ## Build the manual as a searchable site, in build/docs/html
	@$(BIN)/python -m sextic.site

figures: setup ## Render the manual's tables and chart from docs/figures.json
	@$(BIN)/python -m sextic.bench.record

bench: setup ## Measure the headline figures; RECORD=1 records them; see docs/studies/performance.md
	@$(BIN)/python -m sextic.bench.report $(if $(RECORD),--record)

algorithms: setup ## Measure the tables of docs/studies/algorithms.md again
	@$(BIN)/python -m sextic.bench.record algorithms

kss: setup ## Measure the tables of docs/studies/kss.md again
	@$(BIN)/python -m sextic.bench.record kss

theses: setup ## Measure the tables of docs/studies/theses.md again
	@$(BIN)/python -m sextic.bench.record theses

cortex-a: setup-tests ## Count and estimate the tables of docs/studies/cortex-a.md again
	@$(BIN)/python -m sextic.bench.record cortex-a

cores: setup-tests ## Count the table of docs/studies/cores.md again
	@$(BIN)/python -m sextic.bench.record cores

applications: setup ## Measure the tables of docs/reference/applications.md again
	@$(BIN)/python -m sextic.bench.record applications

bench-linux: setup-tests ## Build a static benchmark for a Cortex-A board; ARCH=armv7 or aarch64
	@$(BIN)/python -m sextic.bench.kernels $(call given,ARCH)

clean: ## Remove what was built; the tools in .venv stay
	rm -rf build

# The set-up is written in Python, so it cannot install that itself.
python:
	@command -v $(PYTHON) >/dev/null || { \
	  sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
	  echo "Installing python3" >&2; \
	  $$sudo apt-get update -qq && $$sudo apt-get install -qq -y python3 python3-venv >/dev/null; \
	} || { echo "Python 3 is missing. Run: sudo apt-get install python3 python3-venv" >&2; exit 3; }
