# A thin front for CMakePresets.json. docs/internals/development.md describes the targets.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# One folder of tests/, as in `make test ONLY=board`.
ONLY ?=
# What to lint or format, as in `make lint FILES=src/board/board.cpp`. By default, everything.
FILES ?=
export JOBS

# Each scripts/test-NAME is the target test-NAME, and a part of test-all. It is run with the
# packages of the group NAME of scripts/packages.txt.
SUITES := $(notdir $(wildcard scripts/test-*))

# CMake reads these two only when it first configures a folder.
ifneq ($(shell command -v ninja),)
export CMAKE_GENERATOR ?= Ninja
endif
ifneq ($(shell command -v ccache),)
export CMAKE_CXX_COMPILER_LAUNCHER ?= ccache
# So that a copy of the sources, as pip makes, finds these objects in the cache.
export CCACHE_BASEDIR ?= $(CURDIR)
export CCACHE_SLOPPINESS ?= pch_defines,time_macros
endif

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all deps run web javascript judge manual test test-all test-asan test-tsan $(SUITES) lint format clean

configure = cmake --preset $(1) --log-level=WARNING > /dev/null

define build_and_test
$(call configure,$(1))
cmake --build --preset $(1) -j $(JOBS) $(if $(ONLY),--target $(ONLY)_tests)
ctest --preset $(1) -j $(JOBS) --progress $(if $(ONLY),-L '^$(ONLY)$$')
endef

all:
	$(call configure,release)
	cmake --build --preset release -j $(JOBS)

deps:
	@scripts/install-packages build test

run: deps all
	build/soko solve examples/first-steps.xsb --level 1

web:
	@scripts/install-packages build wasm
	scripts/web serve

javascript:
	@scripts/install-packages build wasm
	scripts/web tarball

manual: deps
	@scripts/install-packages manual
	scripts/build-manual

JUDGE_BASE := cli/judge/stand_ins.cpp src/board/board.cpp src/base/budget.cpp \
              src/base/memory_pool.cpp
judge:
	scripts/amalgamate build/judge/agent.cpp $(JUDGE_BASE) src/tasks/walk/*.cpp cli/judge/agent.cpp
	scripts/amalgamate build/judge/ez-sokoban.cpp $(JUDGE_BASE) src/base/arena.cpp \
	  src/tasks/magnetic/*.cpp cli/judge/ez_sokoban.cpp

test: deps
	$(call build_and_test,test)

test-all: test lint test-asan test-tsan $(SUITES)

test-asan test-tsan: test-%: deps
	@scripts/install-packages sanitizers
	$(call build_and_test,$*)

$(SUITES): test-%: deps
	@scripts/install-packages $*
	scripts/$@

lint: deps
	@scripts/install-packages lint
	$(call configure,lint)
	scripts/lint $(FILES)

format:
	@scripts/install-packages lint
	scripts/lint --format $(FILES)

clean:
	rm -rf build
