/* What the system lets this process use. */
#ifndef MSF_RESOURCES_H
#define MSF_RESOURCES_H

#include <stdint.h>

/* The processors that the process may run on. */
uint32_t msf_usable_processors(void);

/* The processors' worth of time that a Linux control group allows, rounded up, or UINT32_MAX if
 * none sets a quota. `membership` is the file that names the process's groups, and `root` the
 * folder that they are mounted in. */
uint32_t msf_processor_quota(const char *membership, const char *root);

/* The most threads that suit the quota and any limit on memory. This reads a few small files. */
uint32_t msf_affordable_threads(void);

#endif
