PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
VERSION := $(shell sed -n 's/^.define BRZ_VERSION "\(.*\)"/\1/p' include/brazier/brazier.h)
SONAME := libbrazier.so.$(firstword $(subst ., ,$(VERSION)))

# Each of these goes from here to the same place under PREFIX or LIBDIR.
STAGE = $(BUILD)/stage
HEADERS := $(wildcard include/brazier/*.h)
EXAMPLES := $(shell find scenes -type f 2>/dev/null)
MANUAL := $(shell find README.md CHANGELOG.md docs -type f 2>/dev/null)
FARM_SCRIPTS := $(wildcard scripts/farm/*.sh)
PRINTED := share/man/man1/brazier.1 share/brazier/scene.schema.json \
	share/bash-completion/completions/brazier share/zsh/site-functions/_brazier \
	share/fish/vendor_completions.d/brazier.fish
INSTALLED := $(HEADERS) $(PRINTED) $(EXAMPLES:scenes/%=share/brazier/examples/%) \
	$(MANUAL:%=share/doc/brazier/%) $(FARM_SCRIPTS:scripts/%=share/brazier/%)
PUBLIC_OBJECTS = $(filter-out $(BUILD)/src/golden/%,$(LIBRARY_OBJECTS))

.PHONY: stage install uninstall dist deb test-install
# Part of `make`, so that `sudo make install` builds nothing as root.
all: stage
stage: $(BUILD)/brazier $(STAGE)/libbrazier.a $(STAGE)/$(SONAME) $(INSTALLED:%=$(STAGE)/%)

$(STAGE)/$(SONAME): $(PUBLIC_OBJECTS)
	@mkdir -p $(@D)
	@$(LINK) -shared -Wl,-soname,$(SONAME),--exclude-libs,ALL,-z,defs $^ $(LIBS) -o $@

# One object with its internal names made local, so that they cannot clash with a program's own.
$(STAGE)/libbrazier.a: $(PUBLIC_OBJECTS)
	@mkdir -p $(@D)
	@$(CC) -r -nostdlib $^ -o $(STAGE)/brazier.o
	@objcopy --localize-hidden $(STAGE)/brazier.o
	@$(AR) rcs $@ $(STAGE)/brazier.o

$(STAGE)/share/man/%: PRINT = manual
$(STAGE)/share/brazier/%: PRINT = schema
$(STAGE)/share/bash-completion/%: PRINT = completions bash
$(STAGE)/share/zsh/%: PRINT = completions zsh
$(STAGE)/share/fish/%: PRINT = completions fish
$(PRINTED:%=$(STAGE)/%): $(BUILD)/brazier
	@mkdir -p $(@D)
	@$< $(PRINT) >$@

$(STAGE)/include/%: include/%
	@install -D $< $@
$(STAGE)/share/brazier/examples/%: scenes/%
	@install -D $< $@
$(STAGE)/share/brazier/farm/%: scripts/farm/%
	@install -D $< $@
$(STAGE)/share/doc/brazier/%: %
	@install -D $< $@

install: stage
	install -D $(BUILD)/brazier "$(DESTDIR)$(PREFIX)/bin/brazier"
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(STAGE)/libbrazier.a $(STAGE)/$(SONAME)
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libbrazier.so"
	@sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' \
		-e 's|@LIBS@|$(strip $(LIBS))|' scripts/package/brazier.pc.in | \
		install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/brazier.pc"
	@for file in $(INSTALLED); do case $$file in *.sh) mode=755;; *) mode=644;; esac; \
		install -D -m $$mode $(STAGE)/$$file "$(DESTDIR)$(PREFIX)/$$file" || exit; done
	@if [ -z "$(DESTDIR)" ] && [ "$$(id -u)" -eq 0 ]; then /sbin/ldconfig; fi

# File by file, so that whatever a user has put beside the examples stays.
uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/brazier"
	@for file in libbrazier.a libbrazier.so $(SONAME) pkgconfig/brazier.pc; do \
		rm -f "$(DESTDIR)$(LIBDIR)/$$file" || exit; done
	@for file in $(INSTALLED); do rm -f "$(DESTDIR)$(PREFIX)/$$file" || exit; done
	@for folder in include share share/doc; do folder="$(DESTDIR)$(PREFIX)/$$folder/brazier"; \
		[ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=brazier-$(VERSION)/ -o $(BUILD)/brazier-$(VERSION).tar.gz HEAD

DEB_ROOT = $(abspath $(BUILD))/deb/debian/brazier
deb: stage
	rm -rf $(BUILD)/deb
	@$(MAKE) -s install DESTDIR=$(DEB_ROOT) PREFIX=/usr LIBDIR=/usr/lib/$$($(CC) -print-multiarch)
	scripts/package/deb.sh $(BUILD)/deb $(VERSION) $(BUILD)

test-install: deb
	scripts/package/prove.sh $(BUILD)/brazier_$(VERSION)_$$(dpkg --print-architecture).deb
