# The build that OpenBench calls: make EXE=name [EVALFILE=network to embed] [FEATURES=tune]

EXE ?= lucena
FEATURES ?=
CARGO_TARGET_DIR ?= target

ifdef EVALFILE
export LUCENA_EVALFILE := $(EVALFILE)
endif

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

# Cargo knows what is out of date, so it always runs.
.PHONY: engine
engine:
	cargo build --release --locked --bin lucena --features "$(FEATURES)" --target-dir "$(CARGO_TARGET_DIR)"
	cp "$(CARGO_TARGET_DIR)/release/lucena$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
