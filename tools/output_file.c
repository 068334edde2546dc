#include "output_file.h"

#include "messages.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40
};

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

[[noreturn]] static void cannot_write(const char *path)
{
    die(EXIT_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
}

static char *joined(const char *first, const char *second, const char *third)
{
    char *text = allocated(malloc(strlen(first) + strlen(second) + strlen(third) + 1));
    stpcpy(stpcpy(stpcpy(text, first), second), third);
    return text;
}

/* Where the bytes that are written to a path end up. */
typedef struct destination {
    char *name;     /* absolute, with links followed; NULL unless it is a file to make or replace */
    int descriptor; /* the one that a path such as /dev/stdout stands for, or -1 */
    bool exists;
    struct stat file;
} destination;

static bool lists_descriptors(const char *folder)
{
    const size_t length = strlen(folder);
    return strcmp(folder, "/dev/fd") == 0 ||
           (strncmp(folder, "/proc/", 6) == 0 && strcmp(folder + length - 3, "/fd") == 0);
}

/* Follows symbolic links one at a time. realpath() would fail on a link to a file that is yet to
 * be made, and would hide that /dev/stdout is a descriptor and not the file behind it. */
static void follow_links(const char *path, destination *place)
{
    char *next = joined(path, "", "");
    for (int links = 0; next; links++) {
        char *copy = joined(next, "", ""), *folder = realpath(dirname(copy), nullptr),
             link[PATH_MAX];
        const char *base = strrchr(next, '/') ? strrchr(next, '/') + 1 : next;
        if (!folder || !*base || links > MOST_LINKS) {
            errno = !folder ? errno : *base ? ELOOP : EISDIR;
            cannot_write(path);
        }
        char *name = joined(folder, "/", base);
        const ssize_t length =
            lists_descriptors(folder) ? 0 : readlink(name, link, sizeof link - 1);
        if (length < 0)
            place->name = joined(name, "", "");
        else if (length == 0 &&
                 (folder[1] == 'd' || strtol(folder + strlen("/proc/"), nullptr, 10) == getpid()))
            place->descriptor = (int)strtol(base, nullptr, 10);
        link[length > 0 ? length : 0] = '\0';
        free(next);
        next = length > 0 ? joined(*link == '/' ? "" : folder, "/", link) : nullptr;
        free(name);
        free(folder);
        free(copy);
    }
}

static destination find_destination(const char *path)
{
    destination place = {.descriptor = is_standard_output(path) ? STDOUT_FILENO : -1};
    if (place.descriptor < 0)
        follow_links(path, &place);
    place.exists = (place.descriptor < 0 ? stat(path, &place.file)
                                         : fstat(place.descriptor, &place.file)) == 0;
    if (place.exists && !S_ISREG(place.file.st_mode)) {
        free(place.name);
        place.name = nullptr;
    }
    return place;
}

output_file open_output(const char *path)
{
    const destination place = find_destination(path);
    output_file file = {.stream = stdout, .path = path, .target = place.name};
    if (place.descriptor == STDOUT_FILENO)
        return file;
    int descriptor;
    if (place.name) {
        file.draft = joined(place.name, ".XXXXXX", "");
        descriptor = mkstemp(file.draft);
        if (descriptor >= 0) {
            guard_draft(file.draft);
            fchmod(descriptor, place.exists ? place.file.st_mode & 0777 : usual_mode());
        }
    } else {
        do
            descriptor =
                place.descriptor < 0 ? open(path, O_WRONLY | O_APPEND) : dup(place.descriptor);
        while (descriptor < 0 && errno == EINTR);
    }
    file.stream = descriptor >= 0 ? fdopen(descriptor, "w") : nullptr;
    if (!file.stream)
        cannot_write(path);
    return file;
}

void close_output(output_file *file)
{
    if (file->stream == stdout)
        return;
    const bool written = !ferror(file->stream);
    if (fclose(file->stream) != 0 || !written ||
        (file->draft && rename(file->draft, file->target) != 0))
        cannot_write(file->path);
    unfinished = nullptr;
    free(file->draft);
    free(file->target);
}

/* Leaves the cause in errno. A device or a pipe is not opened, since that can have effects. */
static bool is_writable(const char *path, const destination *place)
{
    if (place->descriptor >= 0) {
        errno = EBADF;
        return place->exists && (fcntl(place->descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
    }
    errno = EISDIR;
    if (place->exists && (S_ISDIR(place->file.st_mode) || access(path, W_OK) != 0))
        return false;
    if (!place->name)
        return place->exists;
    char *draft = joined(place->name, ".XXXXXX", "");
    const int descriptor = mkstemp(draft);
    const bool is_made = descriptor >= 0 && close(descriptor) == 0 && unlink(draft) == 0;
    free(draft);
    return is_made;
}

static bool is_file(const destination *place, const struct stat *file)
{
    return place->exists && S_ISREG(file->st_mode) && place->file.st_dev == file->st_dev &&
           place->file.st_ino == file->st_ino;
}

static bool is_an_input(const destination *place, char *const *inputs, size_t input_count)
{
    struct stat input;
    for (size_t i = 0; i < input_count; i++)
        if (inputs[i] &&
            (strcmp(inputs[i], "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(inputs[i], &input)) ==
                0 &&
            is_file(place, &input))
            return true;
    return false;
}

/* Whether writing to one would discard what is written to the other. */
static bool collide(const destination *first, const char *second_path)
{
    const destination second = find_destination(second_path);
    const bool same_name = first->name && second.name && strcmp(first->name, second.name) == 0;
    const bool same_file =
        (first->name || second.name) && second.exists && is_file(first, &second.file);
    free(second.name);
    return same_name || same_file;
}

void check_output_paths(const char *const *outputs, size_t output_count, char *const *inputs,
                        size_t input_count)
{
    const destination standard = find_destination("-");
    if (is_an_input(&standard, inputs, input_count))
        die(EXIT_BAD_USAGE, "standard output goes to one of the inputs");
    for (size_t i = 0; i < output_count; i++) {
        if (!outputs[i])
            continue;
        const destination place = find_destination(outputs[i]);
        if (is_an_input(&place, inputs, input_count))
            die(EXIT_BAD_USAGE, "%s is an input, and would be overwritten", outputs[i]);
        if (collide(&place, "-"))
            die(EXIT_BAD_USAGE, "%s also takes standard output, which would be lost", outputs[i]);
        for (size_t j = 0; j < i; j++)
            if (outputs[j] && (collide(&place, outputs[j]) ||
                               (is_standard_output(outputs[i]) && is_standard_output(outputs[j]))))
                die(EXIT_BAD_USAGE, "two outputs both go to %s; give each its own file",
                    outputs[i]);
        if (!is_writable(outputs[i], &place))
            cannot_write(outputs[i]);
        free(place.name);
    }
}
