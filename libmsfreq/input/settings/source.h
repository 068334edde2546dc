/* The list of inputs. */
#ifndef MSF_SOURCE_H
#define MSF_SOURCE_H

#include "base/error.h"

typedef struct msf_input {
    enum {
        MSF_INPUT_FILE,
        MSF_INPUT_DESCRIPTOR,
        MSF_INPUT_MEMORY,
        MSF_INPUT_CALLBACK
    } kind;
    char *name; /* of a file, its path */
    int descriptor;
    const char *bytes;
    uint64_t length;
    msfreq_read_fn callback;
    void *context;
} msf_input;

struct msfreq_source {
    msf_input *inputs;
    size_t length, capacity;
};

/* The bytes in all inputs, or 0 if the size of one is unknown. */
uint64_t msf_source_size(const msfreq_source *source);

/* Whether every input can be read a second time. */
bool msf_source_can_repeat(const msfreq_source *source);

#endif
