#include "numeric/banded.h"

#include <math.h>

void msf_band_factorise(msf_band_row *band, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const size_t reach = i < MSF_BAND ? i : MSF_BAND - 1;
        const double diagonal = band[i][0];
        for (size_t back = reach + 1; back-- > 0;) {
            double rest = band[i][back];
            for (size_t further = back + 1; further <= reach; further++)
                rest -= band[i][further] * band[i - back][further - back];
            band[i][back] = back                      ? rest / band[i - back][0]
                            : rest > 1e-13 * diagonal ? sqrt(rest)
                                                      : INFINITY;
        }
    }
}

void msf_band_solve(msf_band_row *factor, size_t size, const double *target, double *solution)
{
    for (size_t i = 0; i < size; i++) {
        double rest = target[i];
        for (size_t back = 1; back < MSF_BAND && back <= i; back++)
            rest -= factor[i][back] * solution[i - back];
        solution[i] = rest / factor[i][0];
    }
    for (size_t i = size; i-- > 0;) {
        for (size_t ahead = 1; ahead < MSF_BAND && i + ahead < size; ahead++)
            solution[i] -= factor[i + ahead][ahead] * solution[i + ahead];
        solution[i] /= factor[i][0];
    }
}

double msf_band_form(msf_band_row *band, size_t size, const double *vector)
{
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        for (size_t back = 0; back < MSF_BAND && back <= i; back++)
            sum += (back ? 2 : 1) * band[i][back] * vector[i] * vector[i - back];
    return sum;
}
