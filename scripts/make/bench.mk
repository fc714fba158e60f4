# Run these on a quiet machine. MESA names the prefix of another Mesa than the system's.
BENCHMARKS := yardstick targets
ALL_BENCHMARKS := $(BENCHMARKS) features scaling pipeline materials particles shaders worlds \
	loading effects compare
MESA_ENVIRONMENT = $(if $(MESA),LD_LIBRARY_PATH=$(MESA)/lib \
	__EGL_VENDOR_LIBRARY_DIRS=$(MESA)/share/glvnd/egl_vendor.d)

# One after another, whatever -j says. One that fails does not stop the rest.
run_benchmarks = @status=0; for name in $1; do printf '\n== %s\n' $$name; \
	$(MESA_ENVIRONMENT) $(PYTHON) scripts/bench/$$name.py --brazier $(BUILD)/brazier || status=1; \
	done; exit $$status

.PHONY: bench bench-all
bench: $(BUILD)/brazier
	$(call run_benchmarks,$(BENCHMARKS))

bench-all: $(BUILD)/brazier $(BUILD)/bench-api
	$(call run_benchmarks,$(ALL_BENCHMARKS))

$(BUILD)/bench-api: $(BUILD)/scripts/bench/api.o $(BUILD)/libbrazier.a
	$(LINK) $^ $(LIBS) -o $@
