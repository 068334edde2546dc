#include "output_file.h"

#include "messages.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *volatile unfinished;

static void discard_draft(void)
{
    if (unfinished)
        unlink(unfinished);
}

static void discard_and_stop(int number)
{
    discard_draft();
    signal(number, SIG_DFL);
    raise(number);
}

static void guard_draft(char *draft)
{
    static const int STOPS[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXFSZ};
    unfinished = draft;
    atexit(discard_draft);
    for (size_t i = 0; i < sizeof STOPS / sizeof *STOPS; i++)
        if (signal(STOPS[i], discard_and_stop) == SIG_IGN)
            signal(STOPS[i], SIG_IGN);
}

static mode_t usual_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

bool is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

output_file open_output(const char *path)
{
    output_file file = {.stream = stdout, .path = path};
    if (is_standard_output(path))
        return file;
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        file.stream = fopen(path, "w");
    } else {
        file.target = allocated(exists ? realpath(path, NULL) : strdup(path)); /* keeps a link */
        file.draft = allocated(malloc(strlen(file.target) + sizeof ".XXXXXX"));
        stpcpy(stpcpy(file.draft, file.target), ".XXXXXX");
        const int descriptor = mkstemp(file.draft);
        if (descriptor >= 0) {
            guard_draft(file.draft);
            fchmod(descriptor, exists ? old.st_mode & 0777 : usual_mode());
        }
        file.stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    }
    if (!file.stream)
        die(EXIT_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
    return file;
}

void close_output(output_file *file)
{
    if (file->stream == stdout)
        return;
    const bool written = !ferror(file->stream);
    if (fclose(file->stream) != 0 || !written ||
        (file->draft && rename(file->draft, file->target) != 0))
        die(EXIT_BAD_INPUT, "cannot write %s: %s", file->path, strerror(errno));
    unfinished = NULL;
    free(file->draft);
    free(file->target);
}

void refuse_to_overwrite(const char *path, char *const *inputs, size_t input_count)
{
    struct stat output, input;
    if (!path || stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return;
    for (size_t i = 0; i < input_count; i++)
        if (stat(inputs[i], &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            die(EXIT_BAD_USAGE, "%s is an input, and would be overwritten", path);
}
