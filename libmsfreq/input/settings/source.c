#include "config.h"

#include "input/settings/source.h"

#include "base/memory.h"

#include <string.h>
#include <sys/stat.h>

msfreq_source *msfreq_source_new(void)
{
    return calloc(1, sizeof(msfreq_source));
}

void msfreq_source_free(msfreq_source *source)
{
    if (!source)
        return;
    for (size_t i = 0; i < source->length; i++)
        free(source->inputs[i].name);
    free(source->inputs);
    free(source);
}

static msfreq_status add_input(msfreq_source *source, const char *name, msf_input input,
                               msfreq_error *error)
{
    MSF_REQUIRE_POINTER(source);
    MSF_REQUIRE_POINTER(name);
    if (!msf_reserve(&source->inputs, &source->capacity, source->length + 1, sizeof input))
        return MSF_NO_MEMORY(error);
    input.name = strdup(name);
    if (!input.name)
        return MSF_NO_MEMORY(error);
    source->inputs[source->length++] = input;
    return MSFREQ_OK;
}

msfreq_status msfreq_source_add_file(msfreq_source *source, const char *path, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(path);
    return add_input(source, path, (msf_input){.kind = MSF_INPUT_FILE}, error);
}

msfreq_status msfreq_source_add_descriptor(msfreq_source *source, const char *name,
                                           int32_t descriptor, msfreq_error *error)
{
    MSF_REQUIRE(descriptor >= 0, "%d is not a descriptor", (int)descriptor);
    return add_input(source, name,
                     (msf_input){.kind = MSF_INPUT_DESCRIPTOR, .descriptor = descriptor}, error);
}

msfreq_status msfreq_source_add_memory(msfreq_source *source, const char *name, const void *bytes,
                                       uint64_t length, msfreq_error *error)
{
    MSF_REQUIRE_ARRAY(bytes, length);
    return add_input(source, name,
                     (msf_input){.kind = MSF_INPUT_MEMORY, .bytes = bytes, .length = length},
                     error);
}

msfreq_status msfreq_source_add_callback(msfreq_source *source, const char *name,
                                         msfreq_read_fn callback, void *context,
                                         msfreq_error *error)
{
    MSF_REQUIRE_POINTER(callback);
    return add_input(
        source, name,
        (msf_input){.kind = MSF_INPUT_CALLBACK, .callback = callback, .context = context}, error);
}

uint64_t msf_source_size(const msfreq_source *source)
{
    uint64_t size = 0;
    for (size_t i = 0; i < source->length; i++) {
        const msf_input *input = &source->inputs[i];
        struct stat file;
        if (input->kind == MSF_INPUT_MEMORY) {
            size += input->length;
            continue;
        }
        if (input->kind == MSF_INPUT_CALLBACK ||
            (input->kind == MSF_INPUT_FILE ? stat(input->name, &file)
                                           : fstat(input->descriptor, &file)) != 0 ||
            !S_ISREG(file.st_mode))
            return 0;
        size += (uint64_t)file.st_size;
    }
    return size;
}

bool msf_source_can_repeat(const msfreq_source *source)
{
    for (const msf_input *input = source->inputs;
         source->length && input < source->inputs + source->length; input++) {
        struct stat file;
        /* On some systems, opening /dev/stdin again goes on from where the last read stopped. */
        if (input->kind != MSF_INPUT_MEMORY &&
            (input->kind != MSF_INPUT_FILE || strncmp(input->name, "/dev/std", 8) == 0 ||
             strncmp(input->name, "/dev/fd/", 8) == 0 || stat(input->name, &file) != 0 ||
             !S_ISREG(file.st_mode)))
            return false;
    }
    return true;
}
