#include "input/parse/folding.h"

#include "base/memory.h"

#include <utf8proc.h>

enum {
    REMEMBERED = 0x10000,
    CHARACTER_BYTES = 4,
    MOST_MARKS = 30, /* in a row, as in Unicode's stream-safe form: sorting more is quadratic */
    ZERO_WIDTH_SPACE = 0x200b,
    KIND_SHIFT = 24,
    FOLDING = UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE | UTF8PROC_STABLE
};

/* A character is remembered as its kind, above the character that it folds to. */
typedef enum kind {
    UNMET,
    SEPARATOR,
    INVISIBLE, /* such as a soft hyphen, which neither parts a word nor belongs to it */
    LETTER,    /* or digit, that folds to one character whatever its neighbours are */
    IDEOGRAPH, /* a word by itself, in scripts that have no spaces */
    INVOLVED,  /* a letter whose word has to be folded as a whole */
    MARK
} kind;

int32_t msf_take_character(msf_slice *text)
{
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text->text;
    utf8proc_int32_t character = bytes[0];
    utf8proc_ssize_t width =
        character < 0x80 ? 1 : utf8proc_iterate(bytes, (utf8proc_ssize_t)text->length, &character);
    if (width < 0) {
        character = -bytes[0];
        width = 1;
    }
    *text = (msf_slice){text->text + width, text->length - (size_t)width};
    return character;
}

/* Whether a letter is Han or hiragana. */
static bool is_ideograph(int32_t character)
{
    static const int32_t ranges[][2] = {
        {0x3005, 0x3007}, {0x3021, 0x3029},   {0x3038, 0x303b}, /* iteration marks and numerals */
        {0x3041, 0x309f}, {0x1b001, 0x1b11f},                   /* hiragana */
        {0x3400, 0x9fff}, {0xf900, 0xfaff},   {0x20000, 0x3ffff}};
    for (size_t i = 0; i < MSF_LENGTH(ranges); i++)
        if (character >= ranges[i][0] && character <= ranges[i][1])
            return true;
    return false;
}

static kind kind_of(int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    if (category == UTF8PROC_CATEGORY_CF)
        return character == ZERO_WIDTH_SPACE ? SEPARATOR : INVISIBLE;
    if (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME)
        return MARK;
    if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_NL)
        return SEPARATOR;
    bool is_jamo = character >= 0x1100 && character <= 0x11ff; /* composes with its neighbours */
    return is_jamo ? INVOLVED : is_ideograph(character) ? IDEOGRAPH : LETTER;
}

/* Looks a character up in the Unicode tables, which is too slow to do at every meeting. */
static uint32_t study(int32_t character)
{
    kind found = kind_of(character);
    if (found == LETTER || found == IDEOGRAPH) {
        utf8proc_int32_t folded[16];
        utf8proc_ssize_t length = utf8proc_decompose_char(character, folded, MSF_LENGTH(folded),
                                                          (utf8proc_option_t)FOLDING, nullptr);
        if (length > 0 && length <= (utf8proc_ssize_t)MSF_LENGTH(folded) &&
            utf8proc_normalize_utf32(folded, length, (utf8proc_option_t)FOLDING) == 1)
            character = folded[0];
        else
            found = INVOLVED;
    }
    return (uint32_t)found << KIND_SHIFT | (uint32_t)character;
}

static uint32_t recall(msf_word_splitter *splitter, int32_t character)
{
    if (character >= REMEMBERED)
        return study(character);
    if (splitter->characters[character] == UNMET)
        splitter->characters[character] = study(character);
    return splitter->characters[character];
}

static bool make_room(msf_buffer *word, size_t length)
{
    return length + MSF_KEY_PADDING <= word->capacity ||
           msf_reserve(&word->bytes, &word->capacity, length + MSF_KEY_PADDING, 1);
}

static msfreq_status fold_whole(msf_buffer *word, msfreq_error *error)
{
    utf8proc_uint8_t *folded;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)word->bytes, (utf8proc_ssize_t)word->length, &folded,
                     (utf8proc_option_t)FOLDING);
    bool has_room = length >= 0 && make_room(word, (size_t)length);
    if (has_room) {
        word->length = (size_t)length;
        memcpy(word->bytes, folded, word->length);
    }
    free(folded);
    return has_room ? MSFREQ_OK : MSF_NO_MEMORY(error);
}

msfreq_status msf_take_word(msf_word_splitter *splitter, msf_slice *text, msf_slice *word,
                            msfreq_error *error)
{
    msf_buffer *built = &splitter->word;
    if (!splitter->characters)
        splitter->characters = calloc(REMEMBERED, sizeof *splitter->characters);
    if (!splitter->characters || !make_room(built, 0))
        return MSF_NO_MEMORY(error);
    built->length = 0;
    bool is_involved = false, is_closed = false;
    for (unsigned marks = 0; text->length;) {
        msf_slice rest = *text;
        const int32_t character = msf_take_character(&rest);
        if (character < 0)
            return MSF_FAIL(error, MSFREQ_ERROR_AMBIGUOUS,
                            "the byte 0x%02x is not UTF-8; name the encoding of the text, as with "
                            "`encoding=windows-1252`",
                            (unsigned)-character);
        uint32_t known = recall(splitter, character);
        kind found = (kind)(known >> KIND_SHIFT);
        if (built->length && (found == SEPARATOR || found == IDEOGRAPH ||
                              (is_closed && found != MARK && found != INVISIBLE)))
            break;
        *text = rest;
        if (found == SEPARATOR || found == INVISIBLE ||
            (found == MARK && (!built->length || ++marks > MOST_MARKS)))
            continue;
        if (found != MARK)
            marks = 0;
        is_involved |= found >= INVOLVED;
        is_closed |= found == IDEOGRAPH;
        if (!make_room(built, built->length + CHARACTER_BYTES))
            return MSF_NO_MEMORY(error);
        built->length +=
            (size_t)utf8proc_encode_char((int32_t)(known % (1U << KIND_SHIFT)),
                                         (utf8proc_uint8_t *)built->bytes + built->length);
    }
    if (is_involved)
        MSF_TRY(fold_whole(built, error));
    memset(built->bytes + built->length, 0, MSF_KEY_PADDING);
    *word = (msf_slice){built->bytes, built->length};
    return MSFREQ_OK;
}

void msf_word_splitter_release(msf_word_splitter *splitter)
{
    free(splitter->characters);
    free(splitter->word.bytes);
}
