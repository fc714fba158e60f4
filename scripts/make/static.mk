# $(BUILD)/brazier-static: the usual objects, linked to need no library at run time.
STATIC_LIBRARIES = $(abspath $(BUILD))/static-libraries

.PHONY: static test-static
static: $(BUILD)/brazier-static

$(BUILD)/brazier-static: $(CLI_OBJECTS) $(BUILD)/libbrazier.a | $(STATIC_LIBRARIES)/libisal.a
	$(LINK) -static -s -L$(STATIC_LIBRARIES) $^ $(EXTRA_LIBS) \
		$$($(PKG_CONFIG) --static --libs $(PACKAGES)) -lm -o $@

$(STATIC_LIBRARIES)/libisal.a:
	scripts/apt/static-libraries.sh $(STATIC_LIBRARIES)

test-static: $(BUILD)/brazier-static
	! readelf --program-headers $< | grep -E 'INTERP|DYNAMIC'
	$< test scenes --golden $(GOLDEN) --quiet
