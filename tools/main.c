#include "commands.h"
#include "messages.h"

#include <argp.h>
#include <config.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const struct command {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"count", "print how many items have each degree", count_command},
    {"fit", "fit models, derive their attachment rules and compare them", fit_command},
    {"tail", "say whether the tail is heavy, and estimate its index", tail_command},
    {"compare", "test whether two datasets differ", compare_command},
    {"vocabulary", "give the distinct items in a smaller or a larger sample", vocabulary_command},
    {"simulate", "grow a population by a rich-get-richer process", simulate_command},
    {"growth", "measure attachment from time-stamped events", growth_command},
};

enum {
    COMMANDS = sizeof commands / sizeof *commands
};

static void print_version(FILE *stream, struct argp_state *)
{
    fprintf(stream, "msfreq %s\n", msfreq_version());
}

static void print_help(FILE *stream)
{
    fputs("Usage: msfreq COMMAND [OPTION...] [ARGUMENT...]\n"
          "Frequency analysis of heavy-tailed data.\n\n",
          stream);
    for (size_t i = 0; i < COMMANDS; i++)
        fprintf(stream, "  %-10s %s\n", commands[i].name, commands[i].summary);
    fputs("\n'msfreq COMMAND --help' lists the options of a command.\n", stream);
}

/* A result that did not reach its file must not look like success. */
static void finish(void)
{
    msfreq_error_free(failure);
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout) || (fclose(stdout) != 0 && errno != EBADF)) {
        note("cannot write the output%s%s", errno ? ": " : "", errno ? strerror(errno) : "");
        _exit(EXIT_BAD_INPUT);
    }
}

#ifdef HAVE_ON_EXIT
/* Under a cap on memory, an idle thread of OpenBLAS may be asking for its buffer for ever, and a
 * normal exit would wait for it. */
static void leave_at_once(int status, void *)
{
    _exit(status);
}

/* With no cap, those threads spin for a tenth of a second, and take processors from ours. Nothing
 * that we ask of OpenBLAS needs them. This is the function by which it stops them before a fork. */
static void tame_openblas(void)
{
    struct rlimit space, data;
    if (getrlimit(RLIMIT_AS, &space) != 0 || getrlimit(RLIMIT_DATA, &data) != 0)
        return;
    if (space.rlim_cur != RLIM_INFINITY || data.rlim_cur != RLIM_INFINITY) {
        on_exit(leave_at_once, nullptr);
        return;
    }
    const union {
        void *address;
        int (*call)(void);
    } stop_threads = {dlsym(RTLD_DEFAULT, "blas_thread_shutdown_")};
    if (stop_threads.call)
        stop_threads.call();
}
#endif

static int run(const struct command *command, int argc, char **argv)
{
    static char name[32]; /* argp shows it in usage lines */
    snprintf(name, sizeof name, "msfreq %s", command->name);
    argv[0] = name;
    return command->run(argc, argv);
}

int main(int argc, char **argv)
{
    failure = allocated(msfreq_error_new());
#ifdef HAVE_ON_EXIT
    tame_openblas();
#endif
    atexit(finish); /* it runs first */
    argp_err_exit_status = EXIT_BAD_USAGE;
    argp_program_version_hook = print_version;
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_USAGE;
    }
    for (size_t i = 0; i < COMMANDS; i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            return run(&commands[i], argc - 1, argv + 1);
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
        print_help(stdout);
    else if (strcmp(argv[1], "--version") == 0 || strcmp(argv[1], "-V") == 0)
        print_version(stdout, nullptr);
    else
        die(EXIT_BAD_USAGE, "'%s' is not a command; 'msfreq --help' lists them", argv[1]);
    return EXIT_SUCCESS;
}
