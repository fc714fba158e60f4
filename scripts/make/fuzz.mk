# Each tests/fuzz/NAME.c is a libFuzzer target, with optional seeds in tests/fuzz/NAME/ and an
# optional dictionary in tests/fuzz/NAME.dict. `make fuzz` builds them all, and
# `make fuzz-NAME SECONDS=600` runs one. Its corpus and findings stay in $(BUILD)/fuzz.
SECONDS ?= 60
FUZZ_NAMES := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_SETTINGS = BUILD=$(FUZZ_BUILD) CC=clang CFLAGS="$(SANITIZE) -fsanitize=fuzzer-no-link"

.PHONY: fuzz $(FUZZ_NAMES:%=fuzz-%)
fuzz:
	@$(MAKE) $(FUZZ_SETTINGS) $(FUZZ_NAMES:%=$(FUZZ_BUILD)/tests/fuzz/%)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%:
	@$(MAKE) $(FUZZ_SETTINGS) $(FUZZ_BUILD)/tests/fuzz/$*
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	ASAN_OPTIONS=$(ASAN_COMMON) OMP_WAIT_POLICY=passive \
		$(FUZZ_BUILD)/tests/fuzz/$* -max_total_time=$(SECONDS) -timeout=20 \
		-artifact_prefix=$(FUZZ_BUILD)/$*- $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
		$(FUZZ_FLAGS) $(FUZZ_BUILD)/corpus/$* $(wildcard tests/fuzz/$*/)

$(FUZZ_NAMES:%=$(BUILD)/tests/fuzz/%): %: %.o $(BUILD)/libbrazier.a
	@$(LINK) -fsanitize=fuzzer $^ $(LIBS) -o $@
