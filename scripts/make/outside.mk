# Tests that are slow, or need heavy tools: `scripts/install-packages.sh outside` installs those.
.PHONY: test-outside
test-outside: $(BUILD)/brazier
	BRAZIER=$(abspath $<) $(PYTHON) -m pytest -q -rs -p no:cacheprovider tests/outside
