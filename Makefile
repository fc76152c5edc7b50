# Profile-guided builds, for the machine that makes them. OpenBench calls the first.
#
#   make [EXE=name] [EVALFILE=network to embed] [FEATURES=tune]
#   make trainer
#
# They need the llvm-profdata of Rust's own LLVM: `rustup component add llvm-tools`, or set PROFDATA.
# Without it, or without a profiler runtime, as on x86_64-pc-windows-gnu, they make a plain build.
#
# Code that the workload misses is optimised for size, and it cannot run a vector level that this CPU
# lacks. So the program runs on every CPU, but on a better one it may be slower than a plain build.
# To distribute one, use `cargo build --release`, as the release workflow does.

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
RUNTIME := $(shell ls "$$(rustc --print target-libdir)" | grep profiler_builtins)
LACKING := $(if $(RUNTIME),$(if $(shell command -v "$(PROFDATA)"),,$(PROFDATA)),profiler runtime for $(HOST))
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

# Cargo knows what is out of date, so it always runs. The workload runs at each level that the CPU has.
.PHONY: engine trainer
engine trainer:
ifneq ($(LACKING),)
	@echo "There is no $(LACKING), so this build is not profile-guided." >&2
	$(BUILD)
else
	$(call with,profile-generate) $(BUILD)
	rm -rf "$(PROFILES)"
	export LLVM_PROFILE_FILE="$(PROFILES)/%m.profraw"; for level in avx512 avx2 sse4.2 sse2; do \
		export LUCENA_SIMD=$$level; ($(WORKLOAD)) >/dev/null || exit; done
	"$(PROFDATA)" merge --output "$(PROFILES)/merged.profdata" "$(PROFILES)"/*.profraw
	$(call with,profile-use=$(abspath $(PROFILES))/merged.profdata) $(BUILD)
	@echo "This build is tuned for this CPU. For other machines, use cargo build --release." >&2
endif
	cp "$(BUILT)" "$(OUTPUT)$(SUFFIX)"
