/* Telling the user what was read. */
#ifndef ACCOUNT_H
#define ACCOUNT_H

#include <msfreq.h>
#include <stddef.h>

bool has_rows(const msfreq_reading *reading);

/* Says in one line on stderr what was read and skipped; if `quiet`, only when a skipped row might
 * have been data. */
void give_account(const msfreq_reading *reading, char *const *paths, size_t path_count, double unit,
                  bool quiet);

#endif
