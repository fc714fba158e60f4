# Libraries that need more than their name in the Makefile's PACKAGES.

# minizip needs only zlib. libzip brings libcrypto, which adds 0.6 ms to every start.
PACKAGES += minizip

# OpenEXR's C library alone: its pkg-config file also lists the C++ ones.
EXTRA_LIBS += $(filter -lOpenEXRCore%,$(shell $(PKG_CONFIG) --libs OpenEXR))

# glslang comes as static C++ libraries. Its pkg-config files leave out the C++ runtime.
CXX_RUNTIME = -lstdc++
EXTRA_LIBS += -lglslang-default-resource-limits \
	$(shell $(PKG_CONFIG) --libs spirv glslang SPIRV-Tools) $(CXX_RUNTIME)

# Loading the shared runtime would double what glslang adds to the start of every run.
$(BUILD)/brazier: CXX_RUNTIME = -l:libstdc++.a -static-libgcc
