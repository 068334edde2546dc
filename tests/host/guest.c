/* A host that loads the library, uses it and unloads it, several times, in its user's locale:
 * guest LIBRARY FILE. The file's numbers are in units of 0.5. */
#include <dlfcn.h>
#include <locale.h>
#include <msfreq.h>
#include <stdio.h>

static void *library;

/* POSIX lets dlsym's result be read as a function pointer, which ISO C does not. */
#define CALL(name)                                                                                 \
    ((union {                                                                                      \
         void *address;                                                                            \
         typeof(msfreq_##name) *function;                                                          \
     }){dlsym(library, "msfreq_" #name)}                                                           \
         .function)

static void use(const char *path)
{
    msfreq_error *error = CALL(error_new)();
    msfreq_reader *reader = CALL(reader_new)();
    msfreq_fitter *fitter = CALL(fitter_new)();
    msfreq_dataset *dataset = nullptr;
    msfreq_bootstrap *bootstrap = nullptr;
    CALL(reader_set_unit)(reader, 0.5, error);
    CALL(reader_read_file)(reader, path, &dataset, error);
    CALL(fitter_bootstrap)(fitter, dataset, MSFREQ_BETA, 20, 3, &bootstrap, error);
    CALL(reader_set_unit)(reader, -2.5, error);
    printf("size %d, nrmse %.6f, %s\n", (int)CALL(dataset_size)(dataset),
           CALL(fit_nrmse)(CALL(bootstrap_fit)(bootstrap)), CALL(error_message)(error));
    CALL(bootstrap_free)(bootstrap);
    CALL(dataset_free)(dataset);
    CALL(fitter_free)(fitter);
    CALL(reader_free)(reader);
    CALL(error_free)(error);
}

int main(int argc, char **argv)
{
    if (argc != 3 || !setlocale(LC_ALL, ""))
        return 2;
    for (int round = 0; round < 3; round++) {
        library = dlopen(argv[1], RTLD_NOW);
        if (!library)
            return 1;
        use(argv[2]);
        if (dlclose(library) != 0)
            return 1;
    }
    return 0;
}
