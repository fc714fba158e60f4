# `make test-portable` holds each of these builds, with each instruction set that the processor
# has, to the same golden images. `make portable-clang-O2` checks one build.
GOLDEN ?= golden
SYSROOT ?= $(abspath $(BUILD))/portable/sysroots/arm64

PORTABLE_BUILDS := gcc-O0 gcc-O2 clang-O0 clang-O2 arm64
SETTINGS_gcc-O0 = CC=gcc CFLAGS=-O0
SETTINGS_gcc-O2 = CC=gcc CFLAGS=-O2
SETTINGS_clang-O0 = CC=clang CFLAGS=-O0
SETTINGS_clang-O2 = CC=clang CFLAGS=-O2
SETTINGS_arm64 = CC="aarch64-linux-gnu-gcc --sysroot=$(SYSROOT)" AR=aarch64-linux-gnu-ar \
	CFLAGS=-O2 LDFLAGS=-L$(SYSROOT)/usr/lib/aarch64-linux-gnu \
	PKG_CONFIG="env PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) \
	PKG_CONFIG_LIBDIR=$(SYSROOT)/usr/lib/aarch64-linux-gnu/pkgconfig:$(SYSROOT)/usr/share/pkgconfig \
	$(PKG_CONFIG)"
EMULATOR_arm64 = qemu-aarch64 -cpu cortex-a72 -L $(SYSROOT)

.PHONY: test-portable $(PORTABLE_BUILDS:%=portable-%)
test-portable: $(PORTABLE_BUILDS:%=portable-%)

$(PORTABLE_BUILDS:%=portable-%): portable-%:
	@$(MAKE) -s BUILD=$(BUILD)/portable/$* $(SETTINGS_$*) $(BUILD)/portable/$*/brazier
	@scripts/test-each-isa.sh $(GOLDEN) $(BUILD)/portable/$* $(EMULATOR_$*)

portable-arm64: | $(SYSROOT)/usr/include/png.h

$(SYSROOT)/usr/include/png.h:
	scripts/apt/sysroot.sh $(SYSROOT) arm64
