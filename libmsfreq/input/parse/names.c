#include "input/parse/names.h"

#include "base/memory.h"
#include "input/parse/dialect.h"
#include "input/parse/folding.h"
#include "input/parse/number.h"

#include <utf8proc.h>

enum {
    LONGEST_KNOWN = 24
};

static const char *const known[] = {
    [MSF_NAME_DEGREE] = " degree degrees deg indegree outdegree k j x xvalue value values size ",
    [MSF_NAME_COUNT] = " count counts countstar cnt frequency frequencies freq n items nodes "
                       "occurrences number vm ",
    [MSF_NAME_SOURCE] = " source src from fromnode sourcenode srcnode node1 id1 u sender follower "
                        "citing origin caller ",
    [MSF_NAME_TARGET] = " target dst dest destination tgt to tonode targetnode dstnode node2 id2 v "
                        "receiver recipient followee cited callee ",
    [MSF_NAME_INDEX] = " index idx unnamed0 row rownames no ",
    [MSF_NAME_ITEM] = " id key name word token term node vertex user username item label tag "
                      "hashtag title url page product movie artist author city country isbn ip "
                      "customer species ",
    [MSF_NAME_TIME] =
        " time timestamp date datetime year ts unixts unixtime epoch created createdat "
        "eventtime timestep day month hour ",
    [MSF_NAME_RANK] = " rank ranking ",
    [MSF_NAME_OTHER] = " weight rating score type category ",
};

/* These are also ordinary words, so they raise a doubt and settle nothing. */
static const char *const roles[] = {
    "account",  "actor",    "agent",    "bait",     "borrower", "buyer",  "character", "child",
    "client",   "company",  "consumer", "director", "donor",    "drug",   "email",     "employee",
    "employer", "end",      "entity",   "exporter", "film",     "friend", "gene",      "head",
    "host",     "importer", "investor", "left",     "lender",   "loser",  "manager",   "member",
    "object",   "owner",    "paper",    "parent",   "partner",  "payee",  "payer",     "person",
    "player",   "predator", "prey",     "protein",  "right",    "seller", "start",     "subject",
    "supplier", "tail",     "team",     "vendor",   "winner"};

unsigned msf_shape_of(msf_slice cell)
{
    unsigned shape = cell.length > 1 ? MSF_HAS_SEVERAL : 0;
    for (size_t i = 0; i < cell.length; i++) {
        const char byte = cell.text[i];
        shape |= msf_is_digit(byte) ? MSF_HAS_DIGIT
                 : msf_is_letter(byte)
                     ? (byte == msf_lower(byte) ? MSF_HAS_SMALL_LETTER : MSF_HAS_CAPITAL)
                 : byte == ' '                ? MSF_HAS_SPACE
                 : (unsigned char)byte < 0x80 ? MSF_HAS_SIGN
                                              : MSF_HAS_NON_ASCII;
    }
    return shape;
}

static msf_meaning look_up(const char *letters, size_t length)
{
    char word[LONGEST_KNOWN + 3] = " ";
    memcpy(word + 1, letters, length);
    word[length + 1] = ' ';
    for (size_t meaning = MSF_NAME_DEGREE; meaning < MSF_LENGTH(known); meaning++)
        if (strstr(known[meaning], word))
            return (msf_meaning)meaning;
    return MSF_NAME_UNKNOWN;
}

/* "shop_id" and "shopId" do; "David" and "DAVID" do not. */
static bool ends_in_id(msf_slice name)
{
    if (name.length < 4 || !msf_spells((msf_slice){name.text + name.length - 2, 2}, "id"))
        return false;
    const char *end = name.text + name.length;
    return strchr("_- .", end[-3]) || (end[-2] == 'I' && end[-3] >= 'a' && end[-3] <= 'z');
}

msf_meaning msf_name_meaning(msf_slice name)
{
    if (name.length == 0 || msf_spells(name, "#"))
        return MSF_NAME_INDEX;
    char letters[LONGEST_KNOWN];
    size_t length = 0;
    for (size_t i = 0; i < name.length && length < LONGEST_KNOWN; i++) {
        char byte = msf_lower(name.text[i]);
        if ((byte >= 'a' && byte <= 'z') || msf_is_digit(byte) || (unsigned char)byte >= 0x80)
            letters[length++] = byte;
    }
    msf_meaning meaning = look_up(letters, length);
    if (!meaning && length > 4 && memcmp(letters + length - 2, "id", 2) == 0)
        meaning = look_up(letters, length - 2);
    return !meaning && ends_in_id(name) ? MSF_NAME_ITEM : meaning;
}

/* A word ends at a character that is not a letter, or at a capital as in fromUser. */
static size_t word_end(msf_slice name, size_t start)
{
    const char *text = name.text;
    size_t end = start + 1;
    while (end < name.length && msf_is_letter(text[end]) && msf_is_letter(text[end - 1]) &&
           !(text[end] <= 'Z' && text[end - 1] > 'Z'))
        end++;
    return end;
}

bool msf_sounds_like_name(msf_slice cell)
{
    for (size_t start = 0, end; start < cell.length; start = end) {
        end = word_end(cell, start);
        const msf_slice word = {cell.text + start, end - start};
        if (word.length > 1 && msf_name_meaning(word))
            return true;
        for (size_t i = 0; i < MSF_LENGTH(roles); i++)
            if (msf_spells(word, roles[i]))
                return true;
    }
    return false;
}

bool msf_name_hints(msf_slice name, msf_meaning meaning)
{
    for (size_t start = 0, end; start < name.length; start = end) {
        end = word_end(name, start);
        /* The words for the ends of a link are also run together with others, as in fromuser. */
        const bool is_end = meaning == MSF_NAME_SOURCE || meaning == MSF_NAME_TARGET;
        for (size_t length = MSF_MIN(end - start, LONGEST_KNOWN); length > 1; length--)
            if ((length == end - start || (is_end && length > 2)) &&
                msf_name_meaning((msf_slice){name.text + start, length}) == meaning)
                return true;
    }
    return msf_name_meaning(name) == meaning;
}

bool msf_names_a_total(msf_slice cell)
{
    if (cell.length > 4 && msf_starts_with(cell, "**") && cell.text[cell.length - 1] == '*' &&
        cell.text[cell.length - 2] == '*') /* bold, in Markdown */
        cell = (msf_slice){cell.text + 2, cell.length - 4};
    cell.length -= cell.length && cell.text[cell.length - 1] == ':';
    size_t last_word = cell.length;
    while (last_word && msf_is_letter(cell.text[last_word - 1]))
        last_word--;
    const msf_slice last = {cell.text + last_word, cell.length - last_word};
    return msf_spells(last, "total") || msf_spells(last, "subtotal") ||
           msf_spells(cell, "totals") || msf_starts_with(cell, "total ") || msf_spells(cell, "sum");
}

/* The next character that is not a space or an underscore, in lower case, or 0. */
static int32_t take_letter(msf_slice *text)
{
    while (text->length) {
        int32_t character = msf_take_character(text);
        if (character != ' ' && character != '_')
            return character < 0 ? character : utf8proc_tolower(character);
    }
    return 0;
}

bool msf_same_names(msf_slice cell, msf_slice wanted)
{
    int32_t letter;
    do {
        letter = take_letter(&cell);
        if (letter != take_letter(&wanted))
            return false;
    } while (letter);
    return true;
}

size_t msf_column_number(const char *setting)
{
    size_t number = 0;
    for (; msf_is_digit(*setting) && number < UINT32_MAX / 10; setting++)
        number = 10 * number + (size_t)(*setting - '0');
    return *setting ? 0 : number;
}
