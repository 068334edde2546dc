/* Dates and times of day as people write them, read without the locale or the time zone. */
#ifndef MSF_DATES_H
#define MSF_DATES_H

#include "input/bytes/ascii.h"

/* How to read 01/02/2024. */
typedef enum msf_date_order {
    MSF_ORDER_UNKNOWN,
    MSF_DAY_FIRST,
    MSF_MONTH_FIRST
} msf_date_order;

typedef enum msf_date_kind {
    MSF_DATE,
    MSF_DATE_UNORDERED, /* it needs an order, and none is known */
    MSF_DATE_SHORT_YEAR,
    MSF_NOT_A_DATE
} msf_date_kind;

/* Sets the seconds since 1970. A time with no zone is taken as UTC. */
msf_date_kind msf_parse_date(msf_slice text, msf_date_order order, double *seconds);

/* Adds a time of day, such as 13:05:09, to `seconds`. Returns false if it is none. */
bool msf_add_clock(msf_slice text, double *seconds);

#endif
