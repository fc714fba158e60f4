# The HTML report's page, style and script are built into the program.
GENERATED += $(patsubst src/golden/%,$(BUILD)/generated/%.inc,$(wildcard src/golden/page/*))

$(BUILD)/generated/page/%.inc: src/golden/page/%
	@mkdir -p $(@D)
	@od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@
