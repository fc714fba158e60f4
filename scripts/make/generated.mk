# Source that the build writes.

# --resume tells builds apart by a hash of the source, so that machines of any kind can share a job.
GENERATED += $(BUILD)/generated/build_id.h
$(BUILD)/generated/build_id.h: $(sort $(SOURCES) $(wildcard include/*/*.h src/*/*.h src/*/*/*.h))
	@mkdir -p $(@D)
	@echo "#define BRZ_BUILD_ID 0x$$(cat $^ | sha256sum | cut -c 1-16)u" >$@

# The scenes that `brazier new` writes, as rows of {name, text}.
GENERATED += $(BUILD)/generated/templates.inc
$(BUILD)/generated/templates.inc: $(sort $(wildcard src/cli/templates/*.json))
	@mkdir -p $(@D)
	@for file in $^; do \
		echo "{\"$$(basename $$file .json)\","; sed 's/["\\]/\\&/g; s/.*/"&\\n"/' $$file; echo "},"; \
	done >$@

# The HTML report's page, style and script are built into the program.
GENERATED += $(patsubst src/golden/%,$(BUILD)/generated/%.inc,$(wildcard src/golden/page/*))

$(BUILD)/generated/page/%.inc: src/golden/page/%
	@mkdir -p $(@D)
	@od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@
