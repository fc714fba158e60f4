# Converting a float that is out of range gives different integers on x86 and Arm, so it counts.
# With inlining forced, clang takes minutes to instrument a large kernel.
SANITIZE := -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow \
	-fno-sanitize-recover=all -Dalways_inline=unused

# Up to clang 16, the leak check misjudges a library's thread-local block if it happens to lie 16
# bytes into a page, and crashes.
ASAN_COMMON := intercept_tls_get_addr=0

# A finding exits with 99: the usual 1 would pass for "images differ".
.PHONY: test-sanitize
test-sanitize:
	@ASAN_OPTIONS=$(ASAN_COMMON):exitcode=99:allocator_may_return_null=1 \
		UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 OMP_WAIT_POLICY=passive \
		$(MAKE) BUILD=$(BUILD)/sanitize CC=clang CFLAGS="$(SANITIZE)" test
