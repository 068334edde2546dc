/* Grows a graph into two arrays in memory, as the peers do, and prints how many links it has.
 *
 * Usage: generate_links barabasi-albert|copying|mixed|independent STEPS LINKS PARAMETER
 * The parameter is the power, the p of copying or the beta of mixed; independent has none. */
#include <inttypes.h>
#include <msfreq.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 1 << 21
};

static msfreq_status choose(msfreq_simulator *simulator, const char *process, uint64_t steps,
                            uint64_t links, double parameter, msfreq_error *error)
{
    if (strcmp(process, "copying") == 0)
        return msfreq_simulator_set_copying(simulator, parameter, links, error);
    if (strcmp(process, "mixed") == 0)
        return msfreq_simulator_set_mixed(simulator, 1, parameter, error);
    if (strcmp(process, "independent") == 0)
        return msfreq_simulator_set_independent(simulator, (double)links / (double)steps, error);
    return msfreq_simulator_set_barabasi_albert(simulator, links, parameter, 0, error);
}

/* On huge pages, as NumPy makes an array of this size. */
static uint64_t *new_array(uint64_t length)
{
    const size_t bytes = (length * sizeof(uint64_t) / HUGE_PAGE + 1) * HUGE_PAGE;
    uint64_t *array = aligned_alloc(HUGE_PAGE, bytes);
    if (array)
        madvise(array, bytes, MADV_HUGEPAGE);
    return array;
}

int main(int argc, char **argv)
{
    if (argc != 5)
        return 2;
    const uint64_t steps = strtoull(argv[2], nullptr, 10), links = strtoull(argv[3], nullptr, 10);
    msfreq_error *error = msfreq_error_new();
    msfreq_simulator *simulator = msfreq_simulator_new();
    msfreq_status status =
        choose(simulator, argv[1], steps, links, strtod(argv[4], nullptr), error);
    uint64_t room = msfreq_simulator_links_ahead(simulator, steps), length = 0;
    uint64_t *ends = new_array(2 * room);
    if (status == MSFREQ_OK && ends)
        status = msfreq_simulator_advance_links(simulator, steps, ends, ends + room, room, &length,
                                                error);
    const int failed = status != MSFREQ_OK || !ends;
    if (failed)
        fprintf(stderr, "%s\n", ends ? msfreq_error_message(error) : "out of memory");
    else
        printf("%" PRIu64 "\n", length);
    free(ends);
    msfreq_simulator_free(simulator);
    msfreq_error_free(error);
    return failed;
}
