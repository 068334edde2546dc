/* What the command says on stderr, and how it shows a user's text on a terminal. */
#ifndef MESSAGES_H
#define MESSAGES_H

#include <msfreq.h>
#include <stdio.h>

enum {
    EXIT_BAD_INPUT = 1,
    EXIT_BAD_USAGE = 2
};

/* The error object for every library call that the command makes. */
extern msfreq_error *failure;

/* Prints "msfreq: ..." and a newline, with control characters made visible. */
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints a note and exits. */
[[noreturn]] void die(int exit_status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A copy of a text from the library, with each setting that it names in backticks written as the
 * command's flag: `format=edges` becomes --format edges. Text in single quotes is the user's, and
 * is left as it is. Free the copy. */
char *with_flags(const char *text);

/* The message in `failure`, with flags for its settings. It lasts until the next call. */
const char *failure_message(void);

/* Exit with the message in `failure` unless the call succeeded: as bad input, or as bad usage. */
void check(msfreq_status status);
void check_usage(msfreq_status status);

/* Returns `pointer`, or exits if the allocation that gave it failed. */
void *allocated(void *pointer) __attribute__((returns_nonnull));

/* A copy of `length` bytes that is valid UTF-8 and has no control characters: other bytes become
 * \xNN. Free it. */
char *visible_text(const char *bytes, size_t length);

/* Writes a key as a cell of TSV, with visible_text. If a spreadsheet would take it for a formula or
 * a quoted field, its first byte becomes \xNN too. */
void write_key(FILE *stream, const char *key, size_t length);

#endif
