BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PYTHON ?= /usr/bin/python3

PACKAGES := libcjson libpng libjpeg libisal libxxhash zlib
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla $(if $(WERROR),-Werror)
# Fused or regrouped arithmetic would round differently from one machine to the next.
REPEATABLE := -ffp-contract=off -fno-tree-vectorize -fno-tree-slp-vectorize -fno-math-errno
INCLUDES = -D_GNU_SOURCE -Iinclude -Isrc -I$(BUILD)/generated $(PACKAGE_CFLAGS)
COMPILE = $(CC) -std=c17 -fopenmp -fPIC -fvisibility=hidden $(INCLUDES) $(CPPFLAGS) $(WARNINGS) \
	$(CFLAGS) $(REPEATABLE) -MMD -MP
LINK = $(CC) -fopenmp -Wl,--as-needed $(CFLAGS) $(LDFLAGS)
LIBS = $(EXTRA_LIBS) $(PACKAGE_LIBS) -lm

# A *.wide.c file is compiled once for each instruction set; src/base/isa.h picks one at start-up.
ISAS := baseline $(if $(filter x86_64%,$(shell $(CC) -dumpmachine)),avx2 avx512)
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl

objects = $(patsubst %.c,$(BUILD)/%.o,$(filter-out %.wide.c,$1)) \
	$(foreach isa,$(ISAS),$(patsubst %.wide.c,$(BUILD)/%.$(isa).o,$(filter %.wide.c,$1)))
SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
LIBRARY_OBJECTS := $(call objects,$(filter-out src/cli/%,$(SOURCES)))
CLI_OBJECTS := $(call objects,$(filter src/cli/%,$(SOURCES)))

.PHONY: all demo clean
.SECONDARY:
.DELETE_ON_ERROR:
all: $(BUILD)/brazier

include $(wildcard scripts/make/*.mk)

PACKAGE_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(PACKAGES)))
PACKAGE_LIBS := $(shell $(PKG_CONFIG) --libs $(PACKAGES))

$(BUILD)/brazier: $(CLI_OBJECTS) $(BUILD)/libbrazier.a
	$(LINK) $^ $(LIBS) -o $@

$(BUILD)/libbrazier.a: $(LIBRARY_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -c $< -o $@

define kernel_rule
$(BUILD)/%.$1.o: %.wide.c | $(GENERATED)
	@mkdir -p $$(@D)
	@echo "CC $$< ($1)"
	@$$(COMPILE) $$(ISA_FLAGS_$1) -DBRZ_ISA=$1 -c $$< -o $$@
endef
$(foreach isa,$(ISAS),$(eval $(call kernel_rule,$(isa))))

demo: $(BUILD)/brazier
	$(BUILD)/brazier render scenes/campfire.json

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d $(BUILD)/tests/*/*.d)
