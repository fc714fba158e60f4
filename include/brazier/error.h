/* How brazier's functions report failure: they return false or NULL and fill a brz_error. */
#ifndef BRAZIER_ERROR_H
#define BRAZIER_ERROR_H

/* The values are the command line's exit statuses. */
typedef enum brz_status {
    BRZ_OK = 0,
    BRZ_DIFFERENT = 1,    /* images differ */
    BRZ_BAD_INPUT = 2,    /* bad usage, or a file that cannot be read or understood */
    BRZ_CANNOT_WRITE = 3, /* could not write, or out of memory */
} brz_status;

typedef struct brz_error {
    brz_status status;
    char message[1024]; /* names the file, the place in it, the cause and the remedy */
} brz_error;

#endif
