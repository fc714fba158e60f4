# The scene reference is written from the tables of fields; a test fails when it is stale.
.PHONY: reference
reference: $(BUILD)/brazier
	$(BUILD)/brazier schema --markdown > docs/reference.md
