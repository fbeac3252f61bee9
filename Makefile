SAMPLE := judge-data/hdu2514/cases/01-sample.in
RUN := cargo run --quiet --release --bin
PROBLEM ?= hdu2514

# Users' file names travel in the environment, so neither make nor a shell interprets them.
unexport INPUT FILE PROBLEM
export USER_INPUT := $(or $(value INPUT),$(SAMPLE))
export USER_FILE := $(value FILE)
export USER_PROBLEM := $(value PROBLEM)

.PHONY: help run test lint data

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-7s %s\n", $$1, $$2 }' Makefile

run: ## solve the HDU 2514 sample, or your own boards with INPUT=file
	@$(RUN) hdu2514 < "$$USER_INPUT"

test: ## replay the golden files and run every other test
	cargo test

lint: ## check formatting and run clippy
	cargo fmt --check
	cargo clippy --all-targets -- -D warnings

data: ## refresh the committed golden files
	@$(RUN) judge -- cases hdu2514 judge-data/hdu2514/cases --force
	@$(RUN) judge -- cases lanqiao judge-data/lanqiao/cases --force
