# $(BUILD)/brazier-static: the usual objects, linked to need no library at run time.
STATIC_LIBRARIES = $(abspath $(BUILD))/static-libraries
STATIC_PKG_CONFIG = PKG_CONFIG_PATH=$(STATIC_LIBRARIES)/lib/pkgconfig $(PKG_CONFIG) --static

.PHONY: static test-static
static: $(BUILD)/brazier-static

$(BUILD)/brazier-static: $(CLI_OBJECTS) $(BUILD)/libbrazier.a | $(STATIC_LIBRARIES)/lib/libisal.a
	$(LINK) -static -s -L$(STATIC_LIBRARIES)/lib $^ $(EXTRA_LIBS) \
		$$($(STATIC_PKG_CONFIG) --libs $(PACKAGES)) -lm -o $@

$(STATIC_LIBRARIES)/lib/libisal.a:
	scripts/apt/static-libraries.sh $(STATIC_LIBRARIES)

test-static: $(BUILD)/brazier-static
	! readelf --program-headers $< | grep -E 'INTERP|DYNAMIC'
	$< test scenes --golden $(GOLDEN) --quiet
