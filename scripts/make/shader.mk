# glslang comes as static C++ libraries. Its pkg-config files leave out the C++ runtime.
CXX_RUNTIME = -lstdc++
EXTRA_LIBS += -lglslang-default-resource-limits $(shell $(PKG_CONFIG) --libs spirv glslang) \
	$(CXX_RUNTIME)

# Loading the shared runtime would double what glslang adds to the start of every run.
$(BUILD)/brazier: CXX_RUNTIME = -l:libstdc++.a -static-libgcc
