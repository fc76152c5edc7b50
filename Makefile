# Profile-guided builds. OpenBench calls the first.
#
#   make [EXE=name] [EVALFILE=network to embed] [FEATURES=tune]
#   make trainer
#
# They need the llvm-profdata of Rust's own LLVM: `rustup component add llvm-tools`, or set PROFDATA.
# Without it they make a plain release build.

EXE ?= lucena
FEATURES ?=
CARGO_TARGET_DIR ?= target

ifdef EVALFILE
export LUCENA_EVALFILE := $(EVALFILE)
endif

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

HOST := $(shell rustc --print host-tuple)
PROFDATA ?= $(shell rustc --print sysroot)/lib/rustlib/$(HOST)/bin/llvm-profdata$(SUFFIX)
PROFILES = $(CARGO_TARGET_DIR)/profiles/$(PROGRAM)
BUILT = $(CARGO_TARGET_DIR)/$(HOST)/release/$(PROGRAM)$(SUFFIX)

# Naming the target keeps the flags from build scripts.
BUILD = cargo build --release --locked --package $(PROGRAM) --features "$(FEATURES)" \
	--target $(HOST) --target-dir "$(CARGO_TARGET_DIR)"
# Adds a code generation option to RUSTFLAGS, in the form that allows spaces in a path.
with = CARGO_ENCODED_RUSTFLAGS="$$(printf '%s\037' $(RUSTFLAGS) -C)$(1)"

engine: PROGRAM = lucena
engine: OUTPUT = $(EXE:.exe=)
engine: WORKLOAD = "$(BUILT)" bench && "$(BUILT)" perft 6 && "$(BUILT)" perft 5 --plain

trainer: PROGRAM = lucena-trainer
trainer: OUTPUT = lucena-trainer
trainer: GENERATION = "$(BUILT)" improve --generations 1 --positions 10000 --pairs 1 --threads 1
trainer: WORKLOAD = $(GENERATION) "$(PROFILES)/$$level" \
	&& $(GENERATION) "$(PROFILES)/$$level-plain" --from search/evaluation/network/frozen.nnue

# Cargo knows what is out of date, so it always runs. Code that the workload misses is optimised
# for size, so the workload runs at every vector level.
.PHONY: engine trainer
engine trainer:
ifeq ($(shell command -v "$(PROFDATA)"),)
	@echo "There is no $(PROFDATA), so this build is not profile-guided." >&2
	$(BUILD)
else
	$(call with,profile-generate) $(BUILD)
	rm -rf "$(PROFILES)"
	export LLVM_PROFILE_FILE="$(PROFILES)/%m.profraw"; for level in avx512 avx2 sse4.2 sse2; do \
		export LUCENA_SIMD=$$level; ($(WORKLOAD)) >/dev/null || exit; done
	"$(PROFDATA)" merge --output "$(PROFILES)/merged.profdata" "$(PROFILES)"/*.profraw
	$(call with,profile-use=$(abspath $(PROFILES))/merged.profdata) $(BUILD)
endif
	cp "$(BUILT)" "$(OUTPUT)$(SUFFIX)"
