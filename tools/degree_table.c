#include "degree_table.h"

#include "messages.h"
#include "number_rows.h"

#include <stdlib.h>

degree_table table_of(const msfreq_dataset *dataset)
{
    const uint64_t zeros = msfreq_dataset_zeros(dataset), first = zeros > 0;
    degree_table self = {.rows = first + msfreq_dataset_rows(dataset)};
    self.degrees = allocated(calloc(2 * self.rows + 1, sizeof *self.degrees));
    self.counts = self.degrees + self.rows;
    self.counts[0] = zeros;
    check(msfreq_dataset_table(dataset, self.degrees + first, self.counts + first,
                               self.rows - first, failure));
    return self;
}

void print_degree_table(const degree_table *self)
{
    write_number_rows(stdout, (const uint64_t *[]){self->degrees, self->counts}, 2, self->rows);
}

void release_degree_table(degree_table *self)
{
    free(self->degrees);
}
