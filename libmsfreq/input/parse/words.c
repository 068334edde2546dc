#include "input/parse/words.h"

#include "base/memory.h"
#include "input/parse/folding.h"

typedef struct word_worker {
    uint32_t number;
    uint64_t words;
    msf_word_splitter splitter;
    msf_batch batch;
    size_t spelled;                      /* bytes of `spellings` in use */
    char spellings[2 * MSF_CHUNK_BYTES]; /* of long words that folding has changed */
    msf_key keys[MSF_BATCH_ROWS];
    uint32_t bounds[MSF_CHUNK_POSITIONS];
} word_worker;

typedef struct word_job {
    const msf_simd *simd;
    msf_consumer consumer;
    word_worker **workers;
} word_job;

static bool may_be_in_word(char byte)
{
    return (unsigned char)byte >= 0x80 || msf_is_digit(byte) || msf_is_letter(byte);
}

/* Text can be cut between any two words, so a corpus on one line needs no long buffer. */
static size_t cut_words(const void *, const char *text, size_t length)
{
    while (length && may_be_in_word(text[length - 1]))
        length--;
    return length;
}

static msfreq_status deliver(const word_job *job, word_worker *self, msfreq_error *error)
{
    MSF_TRY(job->consumer.take(job->consumer.context, self->number, &self->batch, error));
    self->words += self->batch.rows;
    self->batch.rows = self->spelled = 0;
    return MSFREQ_OK;
}

/* A run that is not all ASCII may hold any number of words. It leaves room for one more. */
static msfreq_status fold_run(const word_job *job, word_worker *self, msf_slice run,
                              msfreq_error *error)
{
    while (run.length) {
        msf_slice word;
        MSF_TRY(msf_take_word(&self->splitter, &run, &word, error));
        if (word.length == 0)
            break;
        msf_key key = msf_string_key(word.text, word.length);
        bool is_long = msf_key_kind(key) == MSF_KEY_LONG;
        bool can_wait = !is_long || word.length <= sizeof self->spellings - self->spelled;
        if (is_long && can_wait) {
            key.text = memcpy(self->spellings + self->spelled, word.text, word.length);
            self->spelled += word.length;
        }
        self->keys[self->batch.rows++] = key;
        if (!can_wait || self->batch.rows == MSF_BATCH_ROWS)
            MSF_TRY(deliver(job, self, error));
    }
    return MSFREQ_OK;
}

static inline bool is_ascii(msf_key key)
{
    if (msf_key_kind(key) != MSF_KEY_LONG)
        return !((key.low | key.high) & MSF_EACH_BYTE(0x80)) ||
               msf_key_kind(key) == MSF_KEY_INTEGER;
    for (size_t i = 0; i < msf_key_detail(key); i++)
        if ((unsigned char)key.text[i] >= 0x80)
            return false;
    return true;
}

static msfreq_status parse_chunk(const word_job *job, word_worker *self, char *text, size_t length,
                                 msfreq_error *error)
{
    const size_t runs = job->simd->word_runs(text, length, self->bounds);
    size_t rows = 0;
    for (const uint32_t *bound = self->bounds; bound < self->bounds + 2 * runs; bound += 2) {
        msf_slice run = {text + bound[0], bound[1] - bound[0]};
        msf_key key = msf_string_key(run.text, run.length);
        if (is_ascii(key) && rows + 1 < MSF_BATCH_ROWS) {
            self->keys[rows++] = key;
            continue;
        }
        self->batch.rows = rows;
        MSF_TRY(fold_run(job, self, run, error));
        rows = self->batch.rows;
    }
    self->batch.rows = rows;
    return deliver(job, self, error);
}

static msfreq_status parse_block(void *context, uint32_t worker, msf_block *block,
                                 msfreq_error *error)
{
    const word_job *job = context;
    if (!job->workers[worker])
        job->workers[worker] = calloc(1, sizeof(word_worker));
    word_worker *self = job->workers[worker];
    if (!self)
        return MSF_NO_MEMORY(error);
    self->number = worker;
    self->batch = (msf_batch){.block = block->number, .columns[MSF_COLUMN].keys = self->keys};
    for (size_t start = 0, end; start < block->length; start = end) {
        end = MSF_MIN(start + MSF_CHUNK_BYTES, block->length);
        while (may_be_in_word(block->text[end - 1]))
            end++;
        MSF_TRY(parse_chunk(job, self, block->text + start, end - start, error));
    }
    return MSFREQ_OK;
}

msfreq_status msf_read_words(msf_scanner *scanner, const msfreq_reader *reader,
                             const msf_pace *pace, msf_consumer consumer, msf_account *account,
                             msfreq_error *error)
{
    word_job job = {msf_reader_simd(reader), consumer,
                    msf_allocate_zeroed(pace->workers, sizeof(word_worker *))};
    if (!job.workers)
        return MSF_NO_MEMORY(error);
    msfreq_status status =
        msf_scanner_run(scanner, &(msf_scan){cut_words, parse_block, &job, false}, pace, error);
    for (uint32_t i = 0; i < pace->workers; i++) {
        if (!job.workers[i])
            continue;
        account->rows += job.workers[i]->words;
        msf_word_splitter_release(&job.workers[i]->splitter);
        free(job.workers[i]);
    }
    free(job.workers);
    return status;
}
