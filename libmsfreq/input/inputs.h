/* Reading the inputs of a source, one after another, into one reading. */
#ifndef MSF_INPUTS_H
#define MSF_INPUTS_H

#include "input/reading.h"
#include "input/settings/source.h"
#include "input/sink/event_rows.h"
#include "input/sink/list.h"

/* Fills `reading`, which starts as {}. The rows go to `log` or to `list` if one is not NULL, and
 * are otherwise counted. */
msfreq_status msf_read_inputs(const msfreq_reader *reader, const msfreq_source *source,
                              uint32_t workers, msfreq_reading *reading, msf_event_log *log,
                              msf_list *list, msfreq_error *error);

#endif
