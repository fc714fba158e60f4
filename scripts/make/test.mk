# Each tests/unit/test_*.c is a cmocka program; the other C files there are linked into all of them.
UNIT_SOURCES := $(wildcard tests/unit/test_*.c)
UNIT_SUPPORT := $(call objects,$(filter-out $(UNIT_SOURCES),$(wildcard tests/unit/*.c)))
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/%)

.PHONY: test
test: $(BUILD)/brazier $(UNIT_TESTS)
	@PYTHON=$(PYTHON) GOLDEN=$(GOLDEN) scripts/run-tests.sh $(BUILD) $(UNIT_TESTS)

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(BUILD)/libbrazier.a
	@$(LINK) $^ $(LIBS) -lcmocka -o $@

# The tests run the manual's example.
test: $(BUILD)/docs/example
$(BUILD)/docs/example: $(BUILD)/docs/example.o $(BUILD)/libbrazier.a
	@$(LINK) $^ $(LIBS) -o $@

# Tests that are slow, or need heavy tools: `scripts/install-packages.sh outside` installs those.
.PHONY: test-outside
test-outside: $(BUILD)/brazier
	BRAZIER=$(abspath $<) $(PYTHON) -m pytest -q -rs -p no:cacheprovider tests/outside
