SAMPLE := judge-data/hdu2514/cases/01-sample.in
RUN := cargo run --quiet --release --bin
STRICT := -Wall -Wextra -Werror -fsyntax-only
# Programs that stand alone, which cargo does not see. Broken attempts are data, and not linted.
STANDALONE := $(wildcard judge-data/*/attempts/accepted/* src/bench/baselines/* docs/example/*)
RECORDER := src/judge/toolchain/recorders/draws.h
TESTLIB_RECORDER := src/judge/toolchain/recorders/testlib_draws.h
STAND_IN := src/judge/toolchain/languages/stdc++.h
SANITIZED := src/judge/toolchain/languages/sanitized
# Many tests wait for a timeout, so more run at once than there are cores.
TEST_THREADS := $(shell echo $$((3 * $$(getconf _NPROCESSORS_ONLN))))

# Users' words travel in the environment, so neither make nor a shell interprets them.
unexport INPUT FILE PROBLEM
export USER_INPUT := $(or $(value INPUT),$(SAMPLE))
export USER_FILE := $(value FILE)
export USER_PROBLEM := $(or $(value PROBLEM),hdu2514)

.PHONY: help run golden test test-all judge prove bench lint data

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-8s %s\n", $$1, $$2 }' Makefile

run: ## solve the HDU 2514 sample, or your own boards with INPUT=file
	@$(RUN) hdu2514 < "$$USER_INPUT"

golden: ## replay the golden files through the Rust and C solutions
	@cargo build --quiet --bin hdu2514 --bin lanqiao
	@cargo run --quiet --example replay

test: golden ## replay the golden files, and then run the quick tests
	cargo test -- --test-threads=$(TEST_THREADS) --skip slow::

test-all: ## run the slower tests, which make test leaves out
	cargo test -- --test-threads=$(TEST_THREADS) slow::

judge: ## judge your attempt: FILE=mine.cpp [PROBLEM=lanqiao]
	@test -n "$$USER_FILE" || { echo "usage: make judge FILE=mine.cpp [PROBLEM=lanqiao]" >&2; exit 2; }
	@$(RUN) judge -- test "$$USER_PROBLEM" "$$USER_FILE"

prove: ## check both HDU 2514 solutions on every possible board
	cargo test --release --test suite -- --ignored prove::
	$(RUN) judge -- stress hdu2514 --all src/solutions/hdu2514.rs
	$(RUN) judge -- stress hdu2514 --all src/solutions/hdu2514.c

bench: ## measure speed and memory against their targets
	@cargo bench --quiet --bench bench

lint: ## check formatting, clippy and C warnings
	cargo fmt --check
	cargo clippy --all-targets -- -D warnings
	rustfmt --check --edition 2021 $(filter %.rs,$(STANDALONE))
	for file in $(filter %.rs,$(STANDALONE)); do \
	  clippy-driver --edition 2021 -D warnings --emit metadata --out-dir target/lint $$file || exit; \
	done
	$(CC) $(STRICT) src/solutions/*.c $(filter %.c,$(STANDALONE))
	$(CXX) $(STRICT) $(filter %.cpp,$(STANDALONE))
	$(CC) $(STRICT) -xc /dev/null -include $(RECORDER)
	for standard in 98 11 17 20; do \
	  $(CXX) $(STRICT) -std=gnu++$$standard -xc++ /dev/null -include $(RECORDER) -include $(STAND_IN) || exit; \
	done
	$(CXX) $(STRICT) -xc++ /dev/null -include $(RECORDER) -include $(TESTLIB_RECORDER) \
	  -include tests/programs/like_testlib.h -include $(TESTLIB_RECORDER)
	@# These are system headers to a user's program, and the compiler would keep quiet about them.
	sed /system_header/d $(SANITIZED)/epilogue.h | $(CC) $(STRICT) -DJUDGE_HAS_NO_SANITIZER_LIBRARY -xc -
	sed '/system_header/d; s/include_next/include/; /judge_index_at_end/d' \
	  $(SANITIZED)/index_at_end.h $(SANITIZED)/debug.h $(SANITIZED)/epilogue.h \
	  | $(CXX) $(STRICT) -DJUDGE_HAS_NO_SANITIZER_LIBRARY -include iostream -xc++ -

data: ## refresh the committed golden files
	@$(RUN) judge -- cases hdu2514 judge-data/hdu2514/cases --force
	@$(RUN) judge -- cases lanqiao judge-data/lanqiao/cases --force
