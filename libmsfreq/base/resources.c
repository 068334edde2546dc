#include "base/resources.h"

#include "base/memory.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    PATH_BYTES = 1024,
    /* A thread takes about 72 MiB of address space, for its stack and a heap of its own. Threads
     * get an eighth of a limit, which leaves the rest for the job. */
    ADDRESS_SPACE_PER_THREAD = 8 * (72 << 20)
};

uint32_t msf_usable_processors(void)
{
#ifdef CPU_COUNT
    cpu_set_t usable;
    if (sched_getaffinity(0, sizeof usable, &usable) == 0)
        return (uint32_t)CPU_COUNT(&usable);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (uint32_t)online : 1;
}

/* Appends the file to the string in `text`, if there is such a file. */
static void append_file(const char *folder, const char *name, char *text, size_t capacity)
{
    char path[2 * PATH_BYTES];
    snprintf(path, sizeof path, "%s%s", folder, name);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    const size_t used = strlen(text);
    const ssize_t length = read(descriptor, text + used, capacity - used - 1);
    text[used + (size_t)MSF_MAX(length, 0)] = '\0';
    close(descriptor);
}

/* Version 2 of control groups has the quota and its period in one file, and version 1 in two. */
static uint32_t quota_of(const char *folder, bool is_version_2)
{
    char text[64] = "", *rest;
    append_file(folder, is_version_2 ? "/cpu.max" : "/cpu.cfs_quota_us", text, sizeof text);
    const long long quota = strtoll(text, &rest, 10);
    if (quota > 0 && !is_version_2)
        append_file(folder, "/cpu.cfs_period_us", text, sizeof text);
    const long long period = strtoll(rest, nullptr, 10);
    return quota > 0 && period > 0 ? (uint32_t)MSF_MIN((quota - 1) / period + 1, UINT32_MAX)
                                   : UINT32_MAX;
}

uint32_t msf_processor_quota(const char *membership, const char *root)
{
    char groups[4 * PATH_BYTES] = "", folder[PATH_BYTES], *rest;
    append_file(membership, "", groups, sizeof groups);
    uint32_t least = UINT32_MAX;
    for (char *line = strtok_r(groups, "\n", &rest); line; line = strtok_r(nullptr, "\n", &rest)) {
        const char *group = strstr(line, ":/");
        const bool is_version_2 = strncmp(line, "0::", 3) == 0;
        if (!group || !(is_version_2 || strstr(line, ":cpu,") || strstr(line, "cpu:")))
            continue;
        snprintf(folder, sizeof folder, "%s%s%s", root, is_version_2 ? "" : "/cpu", group + 1);
        /* A quota on any enclosing group binds too. */
        while (strlen(folder) >= strlen(root)) {
            const uint32_t quota = quota_of(folder, is_version_2);
            least = MSF_MIN(least, quota);
            *strrchr(folder, '/') = '\0';
        }
    }
    return least;
}

uint32_t msf_affordable_threads(void)
{
    uint32_t threads = msf_processor_quota("/proc/self/cgroup", "/sys/fs/cgroup");
    struct rlimit limits[2] = {{.rlim_cur = RLIM_INFINITY}, {.rlim_cur = RLIM_INFINITY}};
    getrlimit(RLIMIT_AS, &limits[0]);
    getrlimit(RLIMIT_DATA, &limits[1]);
    for (size_t i = 0; i < MSF_LENGTH(limits); i++)
        if (limits[i].rlim_cur != RLIM_INFINITY)
            threads = (uint32_t)MSF_MIN(threads, 1 + limits[i].rlim_cur / ADDRESS_SPACE_PER_THREAD);
    return threads;
}
