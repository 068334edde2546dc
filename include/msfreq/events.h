/**
 * msfreq_events - which item gained a link, moment by moment
 *
 * An event adds 1 to the degree of an item. Events with the same time form one moment, and have no
 * order within it. Without times, each event or link is a moment of its own, in the order given.
 * `msfreq_analyser_measure` estimates the attachment kernel from them.
 *
 * Events take 12 bytes each, or 4 without times, and up to 36 while they are being put in order.
 * More than 4 billion events, or about 2 billion items, is `MSFREQ_ERROR_LIMIT`.
 */
#ifndef MSFREQ_EVENTS_H
#define MSFREQ_EVENTS_H

#include "reader.h"

typedef struct msfreq_events msfreq_events;

/**
 * Makes `length` events, which the caller frees. Any 64-bit value can name an item. `times` may be
 * NULL, or finite and in any order; they are compared to 15 digits.
 */
MSFREQ_API msfreq_status msfreq_events_from_items(const uint64_t *items, const double *times,
                                                  uint64_t length, msfreq_events **events,
                                                  msfreq_error *error);

/** The same for undirected links, each of which is an event for both its ends at once. */
MSFREQ_API msfreq_status msfreq_events_from_links(const uint64_t *sources, const uint64_t *targets,
                                                  const double *times, uint64_t length,
                                                  msfreq_events **events, msfreq_error *error);

/**
 * The same for directed links, each of which is an event for its target. With times, a source also
 * shows that its node exists by then, which helps to measure fitness and age. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_events_from_directed_links(const uint64_t *sources,
                                                           const uint64_t *targets,
                                                           const double *times, uint64_t length,
                                                           msfreq_events **events,
                                                           msfreq_error *error);

/**
 * Chooses the column of times for `msfreq_reader_read_events`, as `msfreq_reader_set_column` does.
 * "none" takes the rows in the order of the input. With "", the default, it is the column that is
 * named as a time, or holds dates, or is a KONECT file's fourth; or else the last, if it holds Unix
 * times or rises from row to row. If another column could be the time, or there is none,
 * reading fails with `MSFREQ_ERROR_AMBIGUOUS`.
 *
 * A time is a number, or an ISO 8601 date with an optional time of day and zone, which may be in
 * the next column. Other spellings of a date are read if they have a four-digit year and leave no
 * doubt about the month.
 */
MSFREQ_API msfreq_status msfreq_reader_set_time(msfreq_reader *reader, const char *column,
                                                msfreq_error *error);

/**
 * If `keep` is 0, events keep their order but not their times. They then take 4 bytes each and are
 * read faster, but can be explained only by degree alone, over the whole log. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_reader_set_keep_times(msfreq_reader *reader, int32_t keep,
                                                      msfreq_error *error);

/**
 * Reads keys or edges as events, which the caller frees. A link is an event for the end, or ends,
 * whose degree the reader counts. It fails as `msfreq_reader_read` does, and with
 * `MSFREQ_ERROR_ARGUMENT` for any other format, for weights and for unique pairs.
 *
 * `reading` is set to the account of what was read and skipped, which the caller frees; it has no
 * dataset or counter. If `reading` is NULL, a row with a missing value is `MSFREQ_ERROR_PARSE`.
 */
MSFREQ_API msfreq_status msfreq_reader_read_events(const msfreq_reader *reader,
                                                   const msfreq_source *source,
                                                   msfreq_events **events, msfreq_reading **reading,
                                                   msfreq_error *error);

/** Releases `events`. */
MSFREQ_API void msfreq_events_free(msfreq_events *events);

/** Returns the number of events. */
MSFREQ_API uint64_t msfreq_events_length(const msfreq_events *events);

/** Returns the number of moments. */
MSFREQ_API uint64_t msfreq_events_moments(const msfreq_events *events);

/** Returns 1 if the events were put in order by their times, and 0 if they were taken as given. */
MSFREQ_API int32_t msfreq_events_have_times(const msfreq_events *events);

#endif
