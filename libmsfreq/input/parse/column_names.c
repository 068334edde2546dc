#include "input/parse/column_names.h"

#include "base/memory.h"
#include "input/parse/names.h"
#include "input/parse/number.h"

enum {
    MOST_MOVED = 64 /* names that are searched for; that many in a row leave no doubt */
};

bool msf_keep_names(msf_column_names *kept, const msf_slice *names, size_t stride, size_t width)
{
    size_t bytes = width * sizeof *names;
    for (size_t i = 0; i < width; i++)
        bytes += ((const msf_slice *)((const char *)names + i * stride))->length;
    kept->names = msf_allocate(bytes, 1);
    if (!kept->names)
        return false;
    kept->width = width;
    char *text = (char *)(kept->names + width);
    for (size_t i = 0; i < width; i++) {
        const msf_slice name = *(const msf_slice *)((const char *)names + i * stride);
        msf_copy_out(text, name.text, name.length, 1);
        kept->names[i] = (msf_slice){text, name.length};
        text += name.length;
        kept->has_numbers |= msf_is_number(name);
        if (name.length)
            kept->filter[msf_name_place(name)] = true;
    }
    return true;
}

size_t msf_column_named(const msf_column_names *kept, msf_slice cell)
{
    for (size_t i = 0; cell.length && i < kept->width && kept->filter[msf_name_place(cell)]; i++)
        if (kept->names[i].length == cell.length &&
            msf_name_place(kept->names[i]) == msf_name_place(cell) &&
            msf_same_names(kept->names[i], cell))
            return i + 1;
    return 0;
}

/* The first column from `column` on that has a name, or the width. */
static size_t next_named(const msf_column_names *kept, size_t column)
{
    while (column < kept->width && kept->names[column].length == 0)
        column++;
    return column;
}

msf_repeat msf_repeats_names(const msf_column_names *kept, const msf_field *fields, size_t count)
{
    size_t expected = 0, moved = 0, named = 0, last_found = 0;
    for (size_t i = 0; i < count && kept->names; i++) {
        msf_slice cell = fields[i].slice;
        if (i == 0 && !fields[i].quoted &&
            !msf_column_named(kept, cell)) /* the header may be in a comment */
            for (; cell.length && strchr("#% ", *cell.text); cell.length--)
                cell.text++;
        if (cell.length == 0)
            continue;
        expected = next_named(kept, expected);
        if (expected == kept->width || !kept->filter[msf_name_place(cell)])
            return MSF_NO_REPEAT;
        const bool is_in_place = cell.length == kept->names[expected].length &&
                                 msf_same_names(cell, kept->names[expected]);
        const size_t found = is_in_place ? expected + 1 : msf_column_named(kept, cell);
        if (!found || found == last_found)
            return MSF_NO_REPEAT;
        if (!is_in_place && ++moved == MOST_MOVED)
            return MSF_REPEAT_REORDERED;
        last_found = found;
        named++;
        expected++;
    }
    if (!named || next_named(kept, expected) < kept->width)
        return MSF_NO_REPEAT;
    return moved ? MSF_REPEAT_REORDERED : MSF_REPEAT_IN_ORDER;
}
