#include "config.h"

#include "input/bytes/gzip.h"

#include <stdlib.h>

static msfreq_status damaged(const char *cause, msfreq_error *error)
{
    return MSF_FAIL(error, MSFREQ_ERROR_IO, "the gzip data is damaged: %s",
                    cause ? cause : "no cause is known");
}

#ifdef HAVE_ISAL

#include <isa-l/igzip_lib.h>

struct msf_gzip {
    struct inflate_state state;
    struct isal_gzip_header header;
    bool is_past_header;
};

static void start_member(msf_gzip *gzip)
{
    isal_inflate_init(&gzip->state);
    isal_gzip_header_init(&gzip->header);
    gzip->state.crc_flag = ISAL_GZIP_NO_HDR_VER;
    gzip->is_past_header = false;
}

msf_gzip *msf_gzip_new(void)
{
    msf_gzip *gzip = calloc(1, sizeof *gzip);
    if (gzip)
        start_member(gzip);
    return gzip;
}

msfreq_status msf_gzip_inflate(msf_gzip *gzip, msf_window *input, msf_window *output,
                               bool *has_ended, msfreq_error *error)
{
    struct inflate_state *state = &gzip->state;
    state->next_in = (uint8_t *)input->next;
    state->avail_in = (uint32_t)input->length;
    state->next_out = (uint8_t *)output->next;
    state->avail_out = (uint32_t)output->length;
    int result =
        gzip->is_past_header ? ISAL_DECOMP_OK : isal_read_gzip_header(state, &gzip->header);
    gzip->is_past_header = result == ISAL_DECOMP_OK;
    if (gzip->is_past_header)
        result = isal_inflate(state);
    *input = (msf_window){(char *)state->next_in, state->avail_in};
    *output = (msf_window){(char *)state->next_out, state->avail_out};
    if (result < 0)
        return damaged(result == ISAL_INCORRECT_CHECKSUM ? "incorrect data check"
                       : gzip->is_past_header            ? "invalid block"
                                                         : "incorrect header check",
                       error);
    *has_ended = state->block_state == ISAL_BLOCK_FINISH;
    if (*has_ended)
        start_member(gzip);
    return MSFREQ_OK;
}

void msf_gzip_free(msf_gzip *gzip)
{
    free(gzip);
}

#else

#include <zlib.h>

enum {
    GZIP_ONLY = 16 + MAX_WBITS
};

struct msf_gzip {
    z_stream state;
};

msf_gzip *msf_gzip_new(void)
{
    msf_gzip *gzip = calloc(1, sizeof *gzip);
    if (gzip && inflateInit2(&gzip->state, GZIP_ONLY) == Z_OK)
        return gzip;
    free(gzip);
    return nullptr;
}

msfreq_status msf_gzip_inflate(msf_gzip *gzip, msf_window *input, msf_window *output,
                               bool *has_ended, msfreq_error *error)
{
    z_stream *state = &gzip->state;
    state->next_in = (Bytef *)input->next;
    state->avail_in = (uInt)input->length;
    state->next_out = (Bytef *)output->next;
    state->avail_out = (uInt)output->length;
    int result = inflate(state, Z_NO_FLUSH);
    *input = (msf_window){(char *)state->next_in, state->avail_in};
    *output = (msf_window){(char *)state->next_out, state->avail_out};
    *has_ended = result == Z_STREAM_END;
    if (*has_ended)
        result = inflateReset(state);
    if (result == Z_MEM_ERROR)
        return MSF_NO_MEMORY(error);
    return result == Z_OK || result == Z_BUF_ERROR ? MSFREQ_OK : damaged(state->msg, error);
}

void msf_gzip_free(msf_gzip *gzip)
{
    if (gzip)
        inflateEnd(&gzip->state);
    free(gzip);
}

#endif
