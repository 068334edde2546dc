#include "input/parse/real.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define FILLED(five) (UINT64_C(five) << __builtin_clzll(five))
#define POWER(five)                                                                                \
    {FILLED(five), (uint64_t)(((__uint128_t)1 << 127) / FILLED(five)), __builtin_clzll(five)}

const msf_power_of_five msf_powers_of_five[] = {POWER(1),
                                                POWER(5),
                                                POWER(25),
                                                POWER(125),
                                                POWER(625),
                                                POWER(3125),
                                                POWER(15625),
                                                POWER(78125),
                                                POWER(390625),
                                                POWER(1953125),
                                                POWER(9765625),
                                                POWER(48828125),
                                                POWER(244140625),
                                                POWER(1220703125),
                                                POWER(6103515625),
                                                POWER(30517578125),
                                                POWER(152587890625),
                                                POWER(762939453125),
                                                POWER(3814697265625),
                                                POWER(19073486328125),
                                                POWER(95367431640625),
                                                POWER(476837158203125),
                                                POWER(2384185791015625),
                                                POWER(11920928955078125),
                                                POWER(59604644775390625),
                                                POWER(298023223876953125),
                                                POWER(1490116119384765625),
                                                POWER(7450580596923828125)};

double msf_scale_by_library(uint64_t digits, int64_t exponent)
{
    if (digits == 0)
        return 0;
    char text[48]; /* has no decimal mark, so the locale does not matter */
    snprintf(text, sizeof text, "%" PRIu64 "e%" PRId64, digits, exponent);
    return strtod(text, nullptr);
}
