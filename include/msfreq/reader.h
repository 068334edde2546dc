/**
 * msfreq_reader - datasets from files, pipes and buffers
 *
 * A reader holds the settings by which input is read. `msfreq_reader_read_file` turns one file
 * into a dataset. `msfreq_reader_read` takes a `msfreq_source`, which lists any number of files,
 * descriptors, buffers and callbacks, and gives a `msfreq_reading`: the dataset, the keys behind
 * it, and an account of what was read and skipped.
 *
 * The delimiter, the header, title lines, gzip and a byte-order mark are found from the start of
 * each input. So is the format, where the input settles it. Where it can be read in several ways
 * the call fails with `MSFREQ_ERROR_AMBIGUOUS`, and a setting that does not apply to the format
 * fails with `MSFREQ_ERROR_ARGUMENT`. A message names a setting in backticks, after its setter:
 * `column` is `msfreq_reader_set_column`, and `format=edges` is `MSFREQ_FORMAT_EDGES`.
 *
 * Input is read once, in blocks, on several threads. Time follows its size, and memory its
 * distinct keys or degrees. The result does not depend on the number of threads.
 *
 * These are refused with `MSFREQ_ERROR_LIMIT`:
 *
 * - a row, or a word, of more than 64 MiB
 * - more than 2 MiB of comments and blank lines above a table, or 1048576 columns in it
 * - gzip data that has grown past 1 GiB at more than 500 times its compressed size
 * - counts that need more memory than `msfreq_reader_set_memory_limit` allows
 */
#ifndef MSFREQ_READER_H
#define MSFREQ_READER_H

#include "counter.h"
#include "dataset.h"

typedef struct msfreq_reader msfreq_reader;
typedef struct msfreq_source msfreq_source;
typedef struct msfreq_reading msfreq_reading;

/** What the rows of an input mean. */
typedef enum msfreq_format {
    MSFREQ_FORMAT_AUTO = 0,      /* whichever the input or the other settings imply */
    MSFREQ_FORMAT_VALUES = 1,    /* each row holds the degree of one item */
    MSFREQ_FORMAT_HISTOGRAM = 2, /* each row holds a degree and its number of items */
    MSFREQ_FORMAT_KEYS = 3,      /* each row names an item, and adds to its degree */
    MSFREQ_FORMAT_EDGES = 4,     /* each row is a link from a source node to a target node */
    MSFREQ_FORMAT_TEXT = 5,      /* the items are case-folded Unicode words */
    MSFREQ_FORMAT_LAW = 6,       /* row n, from 0, holds the number of items of degree n */
    MSFREQ_FORMAT_CLASSES = 7    /* each row holds a range of values and its count; since 0.2.0 */
} msfreq_format;

/** Which links of a node are its degree. In an undirected graph all are the same. */
typedef enum msfreq_degree {
    MSFREQ_DEGREE_DEFAULT = 0, /* as a setting, the in-degree; of a reading, what was set */
    MSFREQ_DEGREE_IN = 1,      /* in a bipartite graph, the degrees of the targets */
    MSFREQ_DEGREE_OUT = 2,     /* in a bipartite graph, the degrees of the sources */
    MSFREQ_DEGREE_TOTAL = 3,   /* in a bipartite graph, the nodes of both sides */
    MSFREQ_DEGREE_BOTH = 4     /* a setting only: in and out, from one pass */
} msfreq_degree;

/** How the two ends of a link are related. */
typedef enum msfreq_graph {
    MSFREQ_GRAPH_AUTO = 0, /* as a SNAP, KONECT or Matrix Market header says, else directed */
    MSFREQ_GRAPH_DIRECTED = 1,
    MSFREQ_GRAPH_UNDIRECTED = 2, /* a self-loop adds 2 to the degree */
    MSFREQ_GRAPH_BIPARTITE = 3   /* a source and a target are never the same node */
} msfreq_graph;

/** Whether the first row of a table names its columns. */
typedef enum msfreq_header {
    MSFREQ_HEADER_AUTO = 0,
    MSFREQ_HEADER_PRESENT = 1,
    MSFREQ_HEADER_ABSENT = 2
} msfreq_header;

/** Why a row added nothing to the counts. Later versions may add values. */
typedef enum msfreq_skip {
    MSFREQ_SKIP_BLANK = 0,
    MSFREQ_SKIP_COMMENT = 1,
    MSFREQ_SKIP_HEADER = 2,  /* column names, or a Matrix Market size line */
    MSFREQ_SKIP_TITLE = 3,   /* text above the table */
    MSFREQ_SKIP_MISSING = 4, /* an empty key; or empty, NA, NaN or NULL among numbers */
    MSFREQ_SKIP_LOOP = 5,    /* see msfreq_reader_set_drop_loops */
    MSFREQ_SKIP_REPEAT = 6,  /* see msfreq_reader_set_unique */
    MSFREQ_SKIP_TOTAL = 7,   /* see msfreq_reader_set_keep_totals; this and the rest since 0.2.0 */
    MSFREQ_SKIP_COMMENTED_ROW = 8, /* a comment that has the shape of a row */
    MSFREQ_SKIP_LONE_NODE = 9 /* a link to -1, with which PAFit lists a node that has no link */
} msfreq_skip;

/**
 * Supplies input: writes at most `capacity` bytes to `buffer` and returns how many, 0 at the end,
 * or a negative number after a failure. It runs on the thread that made the call, and so such an
 * input is read on that thread alone.
 */
typedef int64_t (*msfreq_read_fn)(void *context, void *buffer, uint64_t capacity);

/** Takes the next `length` numbers of a list. A non-zero result cancels the read. Since 0.2.0. */
typedef int32_t (*msfreq_numbers_fn)(void *context, const double *numbers, uint64_t length);

/** Returns a reader that finds everything from the input, or NULL if memory has run out. */
MSFREQ_API msfreq_reader *msfreq_reader_new(void);

/**
 * Returns a new reader with the same settings, or NULL if `reader` is NULL or memory has run out.
 * Since 0.2.0.
 */
MSFREQ_API msfreq_reader *msfreq_reader_copy(const msfreq_reader *reader);

/** Releases `reader`. */
MSFREQ_API void msfreq_reader_free(msfreq_reader *reader);

/** Says what the rows mean. */
MSFREQ_API msfreq_status msfreq_reader_set_format(msfreq_reader *reader, msfreq_format format,
                                                  msfreq_error *error);

/**
 * Chooses the column of degrees (values, histogram), of keys (keys), of counts (law), or of labels
 * or lower edges (classes). `column` is a number from 1, such as "2", or a name in the header, in
 * any letter case. It is copied. "" restores the default, which is the column that the input leaves
 * no doubt about.
 */
MSFREQ_API msfreq_status msfreq_reader_set_column(msfreq_reader *reader, const char *column,
                                                  msfreq_error *error);

/**
 * Chooses the column of counts (histogram, classes), or of what each row adds to a degree (keys,
 * edges). By default each key or link adds 1, or its multiplicity in a KONECT file that has them.
 */
MSFREQ_API msfreq_status msfreq_reader_set_weight(msfreq_reader *reader, const char *column,
                                                  msfreq_error *error);

/** Chooses the column that links start from. By default the header names it, or it is the first. */
MSFREQ_API msfreq_status msfreq_reader_set_from(msfreq_reader *reader, const char *column,
                                                msfreq_error *error);

/**
 * Chooses the column that links lead to, or that holds the upper edges of classes. By default the
 * header names it, or it is the second.
 */
MSFREQ_API msfreq_status msfreq_reader_set_to(msfreq_reader *reader, const char *column,
                                              msfreq_error *error);

/**
 * Chooses the degree to count in an edge list. Unless the graph is bipartite, a node that is seen
 * only at the other end of links has degree 0.
 */
MSFREQ_API msfreq_status msfreq_reader_set_degree(msfreq_reader *reader, msfreq_degree degree,
                                                  msfreq_error *error);

/** Says what kind of graph an edge list holds, whatever its header says. */
MSFREQ_API msfreq_status msfreq_reader_set_graph(msfreq_reader *reader, msfreq_graph graph,
                                                 msfreq_error *error);

/** If `drop` is non-zero, a link from a node to itself adds nothing. The node is kept. */
MSFREQ_API msfreq_status msfreq_reader_set_drop_loops(msfreq_reader *reader, int32_t drop,
                                                      msfreq_error *error);

/**
 * If `unique` is non-zero, a pair of nodes counts once however often it is listed. Memory then
 * follows the distinct pairs. It cannot be combined with a column of weights.
 */
MSFREQ_API msfreq_status msfreq_reader_set_unique(msfreq_reader *reader, int32_t unique,
                                                  msfreq_error *error);

/**
 * Divides each degree, or each weight of a key or link, by `unit`, and rounds it to the nearest
 * whole number, halves upwards. The dataset remembers its unit. With 0, the default, degrees are
 * taken as they are, and a weight must be whole.
 */
MSFREQ_API msfreq_status msfreq_reader_set_unit(msfreq_reader *reader, double unit,
                                                msfreq_error *error);

/**
 * If `real` is non-zero, values are real numbers even if all are whole. By default they are real if
 * any has a fraction. Real values of 0 or less are left out, and counted as the dataset's zeros.
 * Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_reader_set_real(msfreq_reader *reader, int32_t real,
                                                msfreq_error *error);

/**
 * If `keep` is non-zero, no row is taken for a total. By default a row is skipped if it is labelled
 * as a total and the others add up to it, and one that may be a total is `MSFREQ_ERROR_AMBIGUOUS`.
 * Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_reader_set_keep_totals(msfreq_reader *reader, int32_t keep,
                                                       msfreq_error *error);

/**
 * Names the encoding of inputs that have no byte-order mark, as iconv does: "windows-1252", say.
 * With "", the default, words and names are UTF-8 and keys are any bytes. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_reader_set_encoding(msfreq_reader *reader, const char *encoding,
                                                    msfreq_error *error);

/**
 * Says what parts the columns: one ASCII character, "::", "tab", "space" for any run of spaces and
 * tabs, or "none" for a single column. With "", the default, it is found from the input.
 */
MSFREQ_API msfreq_status msfreq_reader_set_delimiter(msfreq_reader *reader, const char *delimiter,
                                                     msfreq_error *error);

/** Says whether the decimal mark is "." or ",". With "", the default, the input shows it. */
MSFREQ_API msfreq_status msfreq_reader_set_decimal(msfreq_reader *reader, const char *mark,
                                                   msfreq_error *error);

/**
 * If `literal` is non-zero, quotes, `#` and `%` are data like any other character, and NULL, -1 and
 * 7.0 are keys like any other. Nor is the input refused for looking like another format.
 */
MSFREQ_API msfreq_status msfreq_reader_set_literal(msfreq_reader *reader, int32_t literal,
                                                   msfreq_error *error);

/** Says whether there is a header. Either answer also means that there are no title lines. */
MSFREQ_API msfreq_status msfreq_reader_set_header(msfreq_reader *reader, msfreq_header header,
                                                  msfreq_error *error);

/** Passes over the first `lines` lines of each table, as titles. */
MSFREQ_API msfreq_status msfreq_reader_set_skip(msfreq_reader *reader, uint64_t lines,
                                                msfreq_error *error);

/**
 * Sets the most threads to use, up to 1024. The default, 0, is one for each processor, up to 16.
 * The first megabyte of an input is read without any. Fewer are used when memory is short.
 */
MSFREQ_API msfreq_status msfreq_reader_set_threads(msfreq_reader *reader, uint32_t threads,
                                                   msfreq_error *error);

/**
 * Limits the memory that holds the counts to `bytes`. The default, 0, is no limit. Each thread
 * also has about a megabyte of buffers, or enough for the longest row.
 */
MSFREQ_API msfreq_status msfreq_reader_set_memory_limit(msfreq_reader *reader, uint64_t bytes,
                                                        msfreq_error *error);

/** Reports progress in bytes of input, as stored, to `progress`, which may be NULL. */
MSFREQ_API msfreq_status msfreq_reader_set_progress(msfreq_reader *reader,
                                                    msfreq_progress_fn progress, void *context,
                                                    msfreq_error *error);

/**
 * Reads the file at `path` as a dataset, which the caller frees. It fails as `msfreq_reader_read`
 * does. Since it cannot give an account of skipped rows, a row with a missing value is
 * `MSFREQ_ERROR_PARSE` too.
 */
MSFREQ_API msfreq_status msfreq_reader_read_file(const msfreq_reader *reader, const char *path,
                                                 msfreq_dataset **dataset, msfreq_error *error);

/**
 * Reads all the inputs of `source` as one body of data: a key that is in several is one item.
 * Each may have its own header and delimiter, and columns are matched by name, but all must have
 * the same format. The caller frees the reading. Input with no rows gives an empty dataset.
 *
 * A bad row is `MSFREQ_ERROR_PARSE` or `MSFREQ_ERROR_OVERFLOW`, with the file and the line of the
 * first one. Input that cannot be read, is binary, or is damaged gzip is `MSFREQ_ERROR_IO`.
 */
MSFREQ_API msfreq_status msfreq_reader_read(const msfreq_reader *reader,
                                            const msfreq_source *source, msfreq_reading **reading,
                                            msfreq_error *error);

/**
 * Gives a list of real numbers to `take`, in the order of the input and on the calling thread. Each
 * row holds a number, or its position from 1 and then the number. It fails as `msfreq_reader_read`
 * does, and with `MSFREQ_ERROR_PARSE` for a missing number or a wrong position. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_reader_read_numbers(const msfreq_reader *reader,
                                                    const msfreq_source *source,
                                                    msfreq_numbers_fn take, void *context,
                                                    msfreq_error *error);

/** Returns an empty list of inputs, or NULL if memory has run out. */
MSFREQ_API msfreq_source *msfreq_source_new(void);

/** Releases `source`. */
MSFREQ_API void msfreq_source_free(msfreq_source *source);

/** Appends a file. `path` is copied, and the file is opened when its turn comes. */
MSFREQ_API msfreq_status msfreq_source_add_file(msfreq_source *source, const char *path,
                                                msfreq_error *error);

/**
 * Appends an open descriptor, which is read from its position to its end and is not closed.
 * `name` is copied, and stands for the input in messages.
 */
MSFREQ_API msfreq_status msfreq_source_add_descriptor(msfreq_source *source, const char *name,
                                                      int32_t descriptor, msfreq_error *error);

/** Appends `length` bytes. They are not copied, and must last until they have been read. */
MSFREQ_API msfreq_status msfreq_source_add_memory(msfreq_source *source, const char *name,
                                                  const void *bytes, uint64_t length,
                                                  msfreq_error *error);

/** Appends the bytes that `callback` supplies. */
MSFREQ_API msfreq_status msfreq_source_add_callback(msfreq_source *source, const char *name,
                                                    msfreq_read_fn callback, void *context,
                                                    msfreq_error *error);

/** Releases `reading`, and with it the counters and strings that it has lent. */
MSFREQ_API void msfreq_reading_free(msfreq_reading *reading);

/**
 * Makes the dataset of what was read, which the caller frees. Pass `MSFREQ_DEGREE_DEFAULT`, or,
 * after `MSFREQ_DEGREE_BOTH` was set, `MSFREQ_DEGREE_IN` or `MSFREQ_DEGREE_OUT`. A degree that was
 * not counted is `MSFREQ_ERROR_ARGUMENT`. The cost follows the distinct keys.
 */
MSFREQ_API msfreq_status msfreq_reading_dataset(const msfreq_reading *reading, msfreq_degree degree,
                                                msfreq_dataset **dataset, msfreq_error *error);

/**
 * Lends the counter that holds the keys, nodes or words, chosen by `degree` as above. It lasts as
 * long as the reading. A format without keys is `MSFREQ_ERROR_ARGUMENT`, and so is the total degree
 * of a bipartite graph, whose two sides may use the same keys.
 */
MSFREQ_API msfreq_status msfreq_reading_counter(const msfreq_reading *reading, msfreq_degree degree,
                                                const msfreq_counter **counter,
                                                msfreq_error *error);

/** Returns the format that was read. It is `MSFREQ_FORMAT_AUTO` only if there were no rows. */
MSFREQ_API msfreq_format msfreq_reading_format(const msfreq_reading *reading);

/**
 * Returns a phrase that says how the first input was understood, such as "values in column 9
 * (PMUN)". It may quote the input, and lasts as long as the reading.
 */
MSFREQ_API const char *msfreq_reading_description(const msfreq_reading *reading);

/**
 * Returns the name that the first input's header gives the column of values, degrees or classes, to
 * label an axis with. It is "" if there is none, or if the format has keys. Its bytes are those of
 * the input, up to 255, and it lasts as long as the reading. Since 0.2.0.
 */
MSFREQ_API const char *msfreq_reading_column(const msfreq_reading *reading);

/** Returns the number of rows that were counted, or of words in a text. */
MSFREQ_API uint64_t msfreq_reading_rows(const msfreq_reading *reading);

/** Returns the number of rows that were skipped for `reason`. */
MSFREQ_API uint64_t msfreq_reading_skipped(const msfreq_reading *reading, msfreq_skip reason);

/**
 * Returns "FILE:LINE" for the first row skipped for `reason`, or "" if there is none. Loops and
 * repeats have no place. The string lasts as long as the reading.
 */
MSFREQ_API const char *msfreq_reading_first_skipped(const msfreq_reading *reading,
                                                    msfreq_skip reason);

#endif
