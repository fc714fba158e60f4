# Each tests/unit/test_*.c is a cmocka program; the other C files there are linked into all of them.
UNIT_SOURCES := $(wildcard tests/unit/test_*.c)
UNIT_SUPPORT := $(call objects,$(filter-out $(UNIT_SOURCES),$(wildcard tests/unit/*.c)))
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/%)

.PHONY: test
test: $(BUILD)/brazier $(UNIT_TESTS)
	@PYTHON=$(PYTHON) GOLDEN=$(GOLDEN) scripts/run-tests.sh $(BUILD) $(UNIT_TESTS)

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(BUILD)/libbrazier.a
	@$(LINK) $^ $(LIBS) -lcmocka -o $@
