#include "config.h"

#include <msfreq.h>

const char *msfreq_version(void)
{
    return PACKAGE_VERSION;
}
