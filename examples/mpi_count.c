/* In-degrees of an edge list whose nodes are too many for one machine.
 *
 *     mpicc mpi_count.c -o mpi_count $(pkg-config --cflags --libs msfreq)
 *     mpirun -n 3 ./mpi_count part-*.tsv
 *
 * Each rank counts its share of the files. A node may be in any of them, so the ranks then send
 * each node's count to the one rank that its hash chooses. After that no node is on two ranks, and
 * their frequency tables can simply be added up. */
#include <inttypes.h>
#include <limits.h>
#include <mpi.h>
#include <msfreq.h>
#include <stdio.h>
#include <stdlib.h>

static int rank, ranks;
static msfreq_error *error;

static void require(int condition, const char *message)
{
    if (condition)
        return;
    fprintf(stderr, "rank %d: %s\n", rank, message);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

static void check(msfreq_status status)
{
    require(status == MSFREQ_OK, msfreq_error_message(error));
}

static void *allocate(uint64_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    require(memory != NULL, "out of memory");
    return memory;
}

static msfreq_reading *read_share(char **paths, int path_count)
{
    msfreq_reader *reader = msfreq_reader_new();
    msfreq_source *source = msfreq_source_new();
    msfreq_reading *reading;
    check(msfreq_reader_set_format(reader, MSFREQ_FORMAT_EDGES, error));
    for (int i = rank; i < path_count; i += ranks)
        check(msfreq_source_add_file(source, paths[i], error));
    check(msfreq_reader_read(reader, source, &reading, error));
    if (msfreq_reading_skipped(reading, MSFREQ_SKIP_MISSING))
        fprintf(stderr, "rank %d: skipped rows with a missing value, from %s\n", rank,
                msfreq_reading_first_skipped(reading, MSFREQ_SKIP_MISSING));
    msfreq_source_free(source);
    msfreq_reader_free(reader);
    return reading;
}

/* The keys for one rank, in the form that msfreq_counter_add_strings takes. */
typedef struct parcel {
    uint64_t keys, size;
    uint64_t *offsets, *degrees;
    char *bytes;
} parcel;

static void make_room(parcel *held, uint64_t keys, uint64_t size)
{
    require(keys < INT_MAX && size < INT_MAX, "too many keys for one message: use more ranks");
    held->offsets = allocate(keys + 1, sizeof *held->offsets);
    held->degrees = allocate(keys, sizeof *held->degrees);
    held->bytes = allocate(size, 1);
}

static void release(parcel *held)
{
    free(held->offsets);
    free(held->degrees);
    free(held->bytes);
}

/* Puts a key in its owner's parcel, or only measures it while that has no room. */
static int32_t pack(void *parcels, const char *key, uint64_t length, uint64_t degree)
{
    uint64_t hash = 0;
    for (uint64_t i = 0; i < length; i++)
        hash = (hash + (unsigned char)key[i] + 1) * UINT64_C(0x9e3779b97f4a7c15);
    parcel *owner = (parcel *)parcels + (hash >> 32) % (uint64_t)ranks;
    if (owner->bytes) {
        for (uint64_t i = 0; i < length; i++)
            owner->bytes[owner->size + i] = key[i];
        owner->degrees[owner->keys] = degree;
        owner->offsets[owner->keys + 1] = owner->size + length;
    }
    owner->keys++;
    owner->size += length;
    return 0;
}

static parcel *pack_keys(const msfreq_reading *reading)
{
    const msfreq_counter *counter;
    parcel *parcels = allocate((uint64_t)ranks, sizeof *parcels);
    check(msfreq_reading_counter(reading, MSFREQ_DEGREE_IN, &counter, error));
    check(msfreq_counter_visit(counter, pack, parcels, error));
    for (int i = 0; i < ranks; i++) {
        make_room(&parcels[i], parcels[i].keys, parcels[i].size);
        parcels[i].keys = parcels[i].size = 0;
    }
    check(msfreq_counter_visit(counter, pack, parcels, error));
    return parcels;
}

/* Sends to the rank `step` places on, and receives from the one `step` places back. */
static void pass(int step, MPI_Datatype type, const void *out, uint64_t out_count, void *in,
                 uint64_t in_count)
{
    MPI_Sendrecv(out, (int)out_count, type, (rank + step) % ranks, 0, in, (int)in_count, type,
                 (rank + ranks - step) % ranks, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/* Returns the dataset of the keys that this rank owns. */
static msfreq_dataset *exchange(parcel *parcels)
{
    msfreq_counter *owned = msfreq_counter_new();
    for (int step = 0; step < ranks; step++) {
        parcel *out = &parcels[(rank + step) % ranks], in = {0};
        pass(step, MPI_UINT64_T, &out->keys, 1, &in.keys, 1);
        pass(step, MPI_UINT64_T, &out->size, 1, &in.size, 1);
        make_room(&in, in.keys, in.size);
        pass(step, MPI_UINT64_T, out->offsets, out->keys + 1, in.offsets, in.keys + 1);
        pass(step, MPI_UINT64_T, out->degrees, out->keys, in.degrees, in.keys);
        pass(step, MPI_BYTE, out->bytes, out->size, in.bytes, in.size);
        check(msfreq_counter_add_strings(owned, in.bytes, in.offsets, in.degrees, in.keys, error));
        release(&in);
        release(out);
    }
    msfreq_dataset *dataset;
    check(msfreq_counter_dataset(owned, &dataset, error));
    msfreq_counter_free(owned);
    return dataset;
}

/* Lays the rows out, that of degree 0 first, in arrays with room for `rows`. */
static uint64_t *table_of(const msfreq_dataset *dataset, uint64_t rows)
{
    uint64_t *degrees = allocate(2 * rows, sizeof *degrees), *counts = degrees + rows;
    counts[0] = msfreq_dataset_zeros(dataset);
    check(msfreq_dataset_table(dataset, degrees + 1, counts + 1, rows - 1, error));
    return degrees;
}

static void print_sum(const msfreq_dataset *part)
{
    /* Every table is padded to the longest, with rows that count nothing. */
    uint64_t rows = msfreq_dataset_rows(part) + 1;
    MPI_Allreduce(MPI_IN_PLACE, &rows, 1, MPI_UINT64_T, MPI_MAX, MPI_COMM_WORLD);
    uint64_t all_rows = rank == 0 ? rows * (uint64_t)ranks : 0;
    uint64_t *table = table_of(part, rows), *all = allocate(2 * all_rows, sizeof *all);
    for (uint64_t half = 0; half < 2; half++)
        MPI_Gather(table + half * rows, (int)rows, MPI_UINT64_T, all + half * all_rows, (int)rows,
                   MPI_UINT64_T, 0, MPI_COMM_WORLD);
    free(table);

    msfreq_dataset *sum; /* empty, except on rank 0 */
    check(msfreq_dataset_from_counts(all, all + all_rows, all_rows, &sum, error));
    rows = msfreq_dataset_rows(sum) + 1;
    table = table_of(sum, rows);
    for (uint64_t i = 0; i < rows; i++)
        if (table[rows + i])
            printf("%" PRIu64 "\t%" PRIu64 "\n", table[i], table[rows + i]);
    free(table);
    free(all);
    msfreq_dataset_free(sum);
}

int main(int argc, char **argv)
{
    int threading; /* the reader starts threads, which never call MPI */
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    require(argc > 1, "usage: mpi_count FILE...");
    error = msfreq_error_new();

    msfreq_reading *reading = read_share(argv + 1, argc - 1);
    parcel *parcels = pack_keys(reading);
    msfreq_reading_free(reading);
    msfreq_dataset *part = exchange(parcels);
    free(parcels);
    print_sum(part);

    msfreq_dataset_free(part);
    msfreq_error_free(error);
    MPI_Finalize();
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
