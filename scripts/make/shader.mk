# glslang comes as static C++ libraries. Its pkg-config files leave out the C++ runtime.
EXTRA_LIBS += -lglslang-default-resource-limits $(shell $(PKG_CONFIG) --libs spirv glslang) -lstdc++
