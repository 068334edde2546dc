/* Handles, values and failures. */
#include "glue.h"

#include <setjmp.h>
#include <time.h>

msfreq_error *failure;

/* Where R was going when it left the progress callback, and whether it did. */
static SEXP pending_jump;
static bool is_jumping;

bool is_kind(SEXP pointer, const char *kind)
{
    return TYPEOF(pointer) == EXTPTRSXP && R_ExternalPtrTag(pointer) == Rf_install(kind);
}

static SEXP own(void *handle, const char *kind, R_CFinalizer_t release)
{
    if (!handle)
        Rf_error("out of memory");
    SEXP pointer = PROTECT(R_MakeExternalPtr(handle, Rf_install(kind), R_NilValue));
    R_RegisterCFinalizer(pointer, release);
    UNPROTECT(1);
    return pointer;
}

static void *handle_in(SEXP pointer, const char *kind)
{
    if (Rf_isNull(pointer))
        return NULL;
    if (!is_kind(pointer, kind) || !R_ExternalPtrAddr(pointer))
        Rf_error("this is not a live %s of libmsfreq", kind);
    return R_ExternalPtrAddr(pointer);
}

#define DEFINE_KIND(kind)                                                                          \
    static void release_##kind(SEXP pointer)                                                       \
    {                                                                                              \
        msfreq_##kind##_free(R_ExternalPtrAddr(pointer));                                          \
        R_ClearExternalPtr(pointer);                                                               \
    }                                                                                              \
    SEXP own_##kind(msfreq_##kind *handle)                                                         \
    {                                                                                              \
        return own(handle, #kind, release_##kind);                                                 \
    }                                                                                              \
    msfreq_##kind *kind##_in(SEXP pointer)                                                         \
    {                                                                                              \
        return handle_in(pointer, #kind);                                                          \
    }
HANDLE_KINDS(DEFINE_KIND)

static void call_package(const char *function, SEXP first, SEXP second)
{
    SEXP call = PROTECT(Rf_lang3(Rf_install(function), first, second));
    SEXP name = PROTECT(Rf_mkString("msfreq"));
    Rf_eval(call, R_FindNamespace(name));
    UNPROTECT(2);
}

void check(msfreq_status status)
{
    if (is_jumping) {
        is_jumping = false;
        R_ContinueUnwind(pending_jump);
    }
    if (status == MSFREQ_OK)
        return;
    SEXP message = PROTECT(text_from(msfreq_error_message(failure)));
    SEXP file = PROTECT(text_from(msfreq_error_file(failure)));
    call_package("library_failed", message, file);
    UNPROTECT(2);
}

static SEXP tell_r(void *work)
{
    R_CheckUserInterrupt();
    SEXP done = PROTECT(Rf_ScalarReal(((double *)work)[0]));
    SEXP total = PROTECT(Rf_ScalarReal(((double *)work)[1]));
    call_package("show_progress", done, total);
    UNPROTECT(2);
    return R_NilValue;
}

static void stop_jump(void *landing, Rboolean jumps)
{
    if (jumps)
        longjmp(*(jmp_buf *)landing, 1);
}

/* R leaves by a long jump, which must not pass over the library while its threads run. So the jump
 * is stopped here, the call is cancelled, and check() takes the jump up again. */
int32_t report_progress(void *context, uint64_t done, uint64_t total)
{
    static double next_report;
    (void)context;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const double now = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    if (is_jumping || now < next_report)
        return is_jumping;
    next_report = now + 0.1;
    jmp_buf landing;
    if (setjmp(landing))
        is_jumping = true;
    else
        R_UnwindProtect(tell_r, (double[]){(double)done, (double)total}, stop_jump, &landing,
                        pending_jump);
    return is_jumping;
}

static uint64_t to_whole(double number)
{
    if (!(number >= 0 && number < 0x1p64 && number == (double)(uint64_t)number))
        Rf_errorcall(R_NilValue, "a whole number of 0 or more is needed, not %g", number);
    return (uint64_t)number;
}

uint64_t whole_in(SEXP number)
{
    return to_whole(Rf_asReal(number));
}

uint64_t *room_for_wholes(uint64_t length)
{
    return (uint64_t *)R_alloc(length + 1, sizeof(uint64_t));
}

uint64_t *wholes_in(SEXP numbers)
{
    const uint64_t length = length_of(numbers);
    uint64_t *wholes = room_for_wholes(length);
    const int *integers = TYPEOF(numbers) == INTSXP ? INTEGER_RO(numbers) : NULL;
    const double *reals = integers ? NULL : reals_in(numbers);
    for (uint64_t i = 0; i < length; i++)
        wholes[i] = to_whole(integers ? integers[i] : reals[i]);
    return wholes;
}

SEXP numbers_from(const uint64_t *wholes, uint64_t length)
{
    SEXP numbers = Rf_allocVector(REALSXP, (R_xlen_t)length);
    double *at = REAL(numbers);
    for (uint64_t i = 0; i < length; i++)
        at[i] = (double)wholes[i];
    return numbers;
}

const double *reals_in(SEXP numbers)
{
    return Rf_isNull(numbers) ? NULL : REAL_RO(numbers);
}

const char *text_in(SEXP text)
{
    return Rf_isNull(text) ? NULL : Rf_translateCharUTF8(Rf_asChar(text));
}

SEXP text_from(const char *text)
{
    return text ? Rf_ScalarString(Rf_mkCharCE(text, CE_UTF8)) : R_NilValue;
}

double *put_numbers(SEXP list, R_xlen_t place, uint64_t length)
{
    return REAL(SET_VECTOR_ELT(list, place, Rf_allocVector(REALSXP, (R_xlen_t)length)));
}

void R_init_msfreq(DllInfo *library);
void R_init_msfreq(DllInfo *library)
{
#define LIST_ENTRY_POINT(name, count) {#name, (DL_FUNC)(void (*)(void))r_##name, count},
    static const R_CallMethodDef METHODS[] = {ENTRY_POINTS(LIST_ENTRY_POINT){NULL, NULL, 0}};
    R_registerRoutines(library, NULL, METHODS, NULL, NULL);
    R_useDynamicSymbols(library, FALSE);
    register_keepsakes(library);
    failure = msfreq_error_new();
    pending_jump = R_MakeUnwindCont();
    R_PreserveObject(pending_jump);
}
