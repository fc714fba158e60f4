# --resume tells builds apart by a hash of the source, so that machines of any kind can share a job.
GENERATED += $(BUILD)/generated/build_id.h
$(BUILD)/generated/build_id.h: $(sort $(SOURCES) $(wildcard include/*/*.h src/*/*.h src/*/*/*.h))
	@mkdir -p $(@D)
	@echo "#define BRZ_BUILD_ID 0x$$(cat $^ | sha256sum | cut -c 1-16)u" >$@

# OpenEXR's pkg-config file would also bring in its C++ libraries.
EXTRA_LIBS += -lOpenEXRCore-3_1

# The scenes that `brazier new` writes, as rows of {name, text}.
GENERATED += $(BUILD)/generated/templates.inc
$(BUILD)/generated/templates.inc: $(sort $(wildcard src/cli/templates/*.json))
	@mkdir -p $(@D)
	@for file in $^; do \
		echo "{\"$$(basename $$file .json)\","; sed 's/["\\]/\\&/g; s/.*/"&\\n"/' $$file; echo "},"; \
	done >$@

# The tests run the manual's example.
test: $(BUILD)/docs/example
$(BUILD)/docs/example: $(BUILD)/docs/example.o $(BUILD)/libbrazier.a
	@$(LINK) $^ $(LIBS) -o $@
