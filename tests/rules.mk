# Tests, checks and benchmarks. Included by the Makefile.

# The tests of each folder of src/, from the lowest layer up.
SUBJECTS = base physics read scene run judge replay report ui app
TEST_SOURCES = $(foreach subject,$(SUBJECTS),$(sort $(wildcard tests/$(subject)/*.c)))
TESTS = $(TEST_SOURCES:%.c=$(BUILD)/%)
SUPPORT = $(BUILD)/libsupport.a
C_FILES = src/main.c $(SOURCES) $(wildcard tests/*/*.c)
HEADERS = $(wildcard src/*/*.h src/*/*/*.h src/*/*/*/*.h tests/*/*.h)
SCRIPTS = .ci/run .ci/need src/base/embed.sh src/app/cli/completion.bash $(wildcard tests/*.sh)
ESLINT = npx --yes eslint@8.57.1
TSC = npx --yes -p typescript@5.6.3 tsc
SANITIZE = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SUBMAKE = $(MAKE) --no-print-directory -s $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))

.PHONY: test test-programs test-sanitized lint format frames examples bench bench-ssh sweep fuzz
.PHONY: mutants

$(BUILD)/tests/%.o: EXTRA_FLAGS = -Itests

$(SUPPORT): $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
	rm -f $@ && $(AR) rcs $@ $^

$(TESTS): %: %.o $(SUPPORT) $(LIBRARY)
	$(LINK) -o $@ $^ -lcmocka $(CURSES_LIBS) $(SYSTEM_LIBS)

test-programs: all $(TESTS)

test:
	@$(NEED) build test
	@$(SUBMAKE) test-programs
	@sh tests/run.sh $(BUILD) $(TESTS)

test-sanitized:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZE)'

lint:
	@$(NEED) build test bench lint
	@clang-format --dry-run --Werror $(C_FILES) $(HEADERS)
	$(SUBMAKE) all BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror'
	@printf '%s\n' $(C_FILES) | xargs -P $(JOBS) -I {} clang-tidy --quiet {} -- \
	    $(OWN_CPPFLAGS) -Itests $(WARNINGS) $(OWN_CFLAGS) -fno-caret-diagnostics
	shellcheck $(SCRIPTS)
	flake8 --max-line-length 100 src tests
	mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy $(PYTHON_PROBE)
	$(ESLINT) src tests
	$(TSC) --noEmit --allowJs --checkJs --strict --target es2022 --lib es2022,dom,dom.iterable \
	    $(PAGE_PROBE)
	mandoc -T lint docs/carom.1
	sh tests/layers.sh
	! grep -rnw --include='*.[ch]' stdout src # its buffer is not that of output_stdout()

format:
	clang-format -i $(C_FILES) $(HEADERS)

# Rewrites the frames and outputs quoted in README.md and docs/ from the program as it is.
frames:
	@$(SUBMAKE) test-programs
	@CAROM_REWRITE_DOCS=1 sh tests/run.sh $(BUILD) $(addprefix $(BUILD)/tests/,app/docs report/totals_and_svg)

MUTANTS ?= 20
SEED ?= 1
BY ?= $(TEST_SOURCES:tests/%.c=%)
mutants:
	@$(NEED) build test
	@$(SUBMAKE) all $(addprefix $(BUILD)/tests/,$(BY))
	@MAKE='$(MAKE)' sh tests/mutants.sh $(BUILD) '$(MUTANTS)' '$(SEED)' '$(IN)' $(BY)

# Needs node and python3, and so is no part of `make test`.
examples: all
	@sh tests/examples.sh $(BUILD)/carom

$(addprefix $(BUILD)/tests/bench/,engines pit): %: %.o $(SUPPORT) $(LIBRARY)
	$(LINK) -o $@ $^ -lchipmunk $(SYSTEM_LIBS)

$(addprefix $(BUILD)/tests/bench/,ssh link sweep checking printing features): %: %.o $(SUPPORT) $(LIBRARY)
	$(LINK) -o $@ $^ $(SYSTEM_LIBS)

# The yardstick of `printing`, which does without it where there is no C++17 compiler.
$(BUILD)/tests/bench/printing: | $(BUILD)/tests/bench/to_chars
$(BUILD)/tests/bench/to_chars: tests/bench/to_chars.cpp
	@mkdir -p $(@D)
	@$(CXX) -std=c++17 -O2 -o $@ $< 2>/dev/null || echo '$(CXX) cannot build $<'

BENCH ?= engines pit checking printing features
BENCHMARKS = $(addprefix $(BUILD)/tests/bench/,$(BENCH))
bench:
	@$(NEED) build bench $(if $(filter features,$(BENCH)),probes)
	@$(SUBMAKE) all $(BENCHMARKS)
	@for benchmark in $(BENCHMARKS); do $$benchmark $(BUILD)/carom || exit; done

bench-ssh:
	@$(NEED) build ssh
	@$(SUBMAKE) all $(BUILD)/tests/bench/ssh $(BUILD)/tests/bench/link
	@sh tests/bench-ssh.sh $(BUILD)

SCENES_SWEPT ?= 1000
sweep:
	@$(NEED) build
	@$(SUBMAKE) $(BUILD)/tests/bench/sweep
	@$(BUILD)/tests/bench/sweep $(SCENES_SWEPT)

$(BUILD)/tests/fuzz/readers: %: %.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(SYSTEM_LIBS)

FUZZ_SECONDS ?= 120
fuzz:
	@$(NEED) build fuzz
	@$(SUBMAKE) $(BUILD)/fuzz/tests/fuzz/readers BUILD=$(BUILD)/fuzz CC=clang \
	    CFLAGS='-O1 -g $(SANITIZE) -fsanitize=fuzzer-no-link'
	@mkdir -p $(BUILD)/fuzz/corpus
	$(BUILD)/fuzz/tests/fuzz/readers -max_total_time=$(FUZZ_SECONDS) -max_len=2000 -timeout=30 \
	    -artifact_prefix=$(BUILD)/fuzz/ $(BUILD)/fuzz/corpus src/scene/builtin tests/data
