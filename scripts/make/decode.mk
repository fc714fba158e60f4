# A damaged JPEG overflows stb_image's sums. With wrapping, that is only a wrong picture.
$(BUILD)/src/image/decode_stb.o: override CFLAGS += -fwrapv
