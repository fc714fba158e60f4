C_FILES = $(shell find include src tests docs scripts -name '*.[ch]')
PYTHON_SCRIPTS = $(shell find scripts -name '*.py')
SHELL_SCRIPTS = .ci/run $(shell find scripts tests -name '*.sh')

.PHONY: format lint
format:
	@clang-format -i $(C_FILES)

lint: $(addprefix tidy/,$(filter %.c,$(C_FILES))) $(LIBRARY_OBJECTS)
	@clang-format --dry-run --Werror $(C_FILES)
	scripts/check-layers.sh
	@scripts/check-repeatable.sh $(LIBRARY_OBJECTS)
	shellcheck $(SHELL_SCRIPTS)
	$(PYTHON) -m flake8 --max-line-length 100 scripts tests
	$(if $(PYTHON_SCRIPTS),$(PYTHON) -m mypy --strict --ignore-missing-imports $(PYTHON_SCRIPTS))

.SECONDEXPANSION:
tidy/%: | $$(GENERATED)
	@clang-tidy --quiet $* -- -std=c17 -fopenmp -DBRZ_ISA=baseline $(INCLUDES) $(WARNINGS) \
		-fno-caret-diagnostics
