# minizip needs only zlib. libzip brings libcrypto, which adds 0.6 ms to every start.
PACKAGES += minizip
