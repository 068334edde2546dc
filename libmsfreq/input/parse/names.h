/* What the name of a column says about it. */
#ifndef MSF_NAMES_H
#define MSF_NAMES_H

#include "input/bytes/ascii.h"

typedef enum msf_meaning {
    MSF_NAME_UNKNOWN,
    MSF_NAME_DEGREE,
    MSF_NAME_COUNT,
    MSF_NAME_SOURCE,
    MSF_NAME_TARGET,
    MSF_NAME_INDEX, /* of the row, as data frames write it */
    MSF_NAME_ITEM,
    MSF_NAME_TIME,
    MSF_NAME_RANK,
    MSF_NAME_OTHER /* common in headers, and no more than that */
} msf_meaning;

enum {
    MSF_MEANINGS = MSF_NAME_OTHER + 1,

    /* The shape of a cell: the kinds of character in it, and whether it has several. */
    MSF_HAS_DIGIT = 1 << 0,
    MSF_HAS_SMALL_LETTER = 1 << 1,
    MSF_HAS_CAPITAL = 1 << 2,
    MSF_HAS_LETTER = MSF_HAS_SMALL_LETTER | MSF_HAS_CAPITAL,
    MSF_HAS_SPACE = 1 << 3,
    MSF_HAS_SIGN = 1 << 4,
    MSF_HAS_NON_ASCII = 1 << 5,
    MSF_HAS_SEVERAL = 1 << 6,
    MSF_ANY_SHAPE = (1 << 7) - 1
};

unsigned msf_shape_of(msf_slice cell);

msf_meaning msf_name_meaning(msf_slice name);

/* Whether the name has that meaning, or a word in it has, as in from_user. */
bool msf_name_hints(msf_slice name, msf_meaning meaning);

/* Whether a word in the cell is common in headers, even if it tells nothing about the column. */
bool msf_sounds_like_name(msf_slice cell);

/* Whether the cell is such as Total, Grand total or Sum. */
bool msf_names_a_total(msf_slice cell);

/* A quick test of a padded cell, which is true of all that name a total and of few others. */
static inline bool msf_may_name_a_total(msf_slice cell)
{
    if (cell.length < 3)
        return false;
    const uint64_t lower = MSF_EACH_BYTE('a' - 'A');
    const uint32_t first = (uint32_t)(msf_load_word(cell.text) | lower);
    const uint32_t last = (uint32_t)(msf_load_word(cell.text + cell.length - 3) | lower);
    return *cell.text == '*' || (first == (uint32_t)msf_load_word("tota   ")) ||
           (first << 8 == (uint32_t)msf_load_word("\0sum   ")) ||
           (last << 8 == (uint32_t)msf_load_word("\0tal   ")) ||
           (last << 8 == (uint32_t)msf_load_word("\0al:   "));
}

/* Whether they are the same whatever the letter case, spaces and underscores. */
bool msf_same_names(msf_slice cell, msf_slice wanted);

static inline bool msf_same_name(msf_slice cell, const char *name)
{
    return msf_same_names(cell, (msf_slice){name, strlen(name)});
}

/* The column that a setting gives by its number, or 0 if it is a name or empty. */
size_t msf_column_number(const char *setting);

#endif
