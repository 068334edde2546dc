/* Events from a known truth, by the plainest method that is quick enough. It shares no code with
 * the library: an item's rate is (degree + offset)^exponent * fitness * ageing(age), and each event
 * is drawn by rejection from bounds on those rates, which are summed in blocks. */
#ifndef PLAIN_GENERATOR_H
#define PLAIN_GENERATOR_H

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct truth {
    double exponent, offset;
    double later_change; /* of the exponent, in all */
    unsigned changes;    /* the even steps in which it comes; 0 is taken for 1 */
    unsigned gamma_shape;
    double log_normal_sigma;
    double age_power;   /* the rate falls as (age_offset + age)^-age_power */
    double lifetime;    /* and as exp(-age / lifetime), unless this is 0 */
    double age_offset;  /* 0 is taken for 100 */
    double life_spread; /* for `independent_events`: of the logarithm of each item's lifetime */
    double echo;        /* the chance that a link is followed by another to the same item */
    double echo_lag;    /* the mean number of events between the two; with 0, they have one time */
    double tick;        /* unless it is 0, times are rounded down to multiples of this */
} truth;

typedef struct plain_log {
    size_t length, item_count;
    uint64_t *items; /* from 0 */
    double *times, *fitness;
} plain_log;

static inline double plain_uniform(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    const uint64_t mixed = (*state ^ *state >> 32) * 0xd6e8feb86659fd93U;
    return ((double)(mixed >> 12) + 0.5) / 0x1p52;
}

static inline double plain_normal(uint64_t *state)
{
    const double radius = sqrt(-2 * log(plain_uniform(state)));
    return radius * cos(2 * acos(-1) * plain_uniform(state));
}

static inline double plain_fitness(const truth *given, uint64_t *state)
{
    double sum = 0;
    for (unsigned i = 0; i < given->gamma_shape; i++)
        sum -= log(plain_uniform(state)) / given->gamma_shape;
    const double normal = plain_normal(state);
    return given->gamma_shape ? sum : exp(given->log_normal_sigma * normal);
}

enum {
    PLAIN_BLOCK = 64
};

typedef struct plain_world {
    const truth *given;
    double exponent;
    double *fitness, *births, *degrees, *bounds, *block_sums;
} plain_world;

static inline double plain_rate(const plain_world *world, size_t item, double now)
{
    const truth *given = world->given;
    const double age = now - world->births[item];
    return pow(world->degrees[item] + given->offset, world->exponent) * world->fitness[item] *
           pow((given->age_offset > 0 ? given->age_offset : 100) + age, -given->age_power) *
           (given->lifetime > 0 ? exp(-age / given->lifetime) : 1);
}

/* Rates only fall with age, so the rate now bounds those to come. */
static inline void plain_renew(plain_world *world, size_t item, double now)
{
    world->bounds[item] = plain_rate(world, item, now);
    double sum = 0;
    for (size_t i = 0; i < PLAIN_BLOCK; i++)
        sum += world->bounds[item / PLAIN_BLOCK * PLAIN_BLOCK + i];
    world->block_sums[item / PLAIN_BLOCK] = sum;
}

static inline size_t plain_pick(const double *weights, size_t length, uint64_t *state)
{
    double point = 0;
    for (size_t i = 0; i < length; i++)
        point += weights[i];
    point *= plain_uniform(state);
    size_t picked = 0;
    while (picked + 1 < length && (point -= weights[picked]) > 0)
        picked++;
    return picked;
}

static inline size_t plain_choose(plain_world *world, size_t count, double now, uint64_t *state)
{
    for (;;) {
        const size_t first =
            PLAIN_BLOCK * plain_pick(world->block_sums, (count - 1) / PLAIN_BLOCK + 1, state);
        const size_t item = first + plain_pick(world->bounds + first, PLAIN_BLOCK, state);
        if (plain_uniform(state) * world->bounds[item] < plain_rate(world, item, now))
            return item;
        plain_renew(world, item, now);
    }
}

/* Echoes aside, one event in ten is a birth. Free the log with `free_plain_log`. */
static inline plain_log plain_events(truth given, size_t length, uint64_t seed)
{
    const size_t room = length + PLAIN_BLOCK;
    plain_log made = {length, 0, calloc(room, sizeof(uint64_t)), calloc(6 * room, sizeof(double)),
                      nullptr};
    made.fitness = made.times + room;
    plain_world world = {&given,
                         given.exponent,
                         made.fitness,
                         made.times + 2 * room,
                         made.times + 3 * room,
                         made.times + 4 * room,
                         made.times + 5 * room};
    uint64_t state = seed * 0x9e3779b97f4a7c15U + 1;
    const size_t changes = given.changes ? given.changes : 1;
    size_t *echoes = calloc(room, sizeof *echoes); /* for each event, 1 more than its item, or 0 */
    for (size_t event = 0, changed = 0; event < length; event++) {
        const double now = (double)event;
        made.times[event] = echoes[event] && given.echo_lag == 0 ? made.times[event - 1]
                            : given.tick > 0 ? given.tick * floor(now / given.tick)
                                             : now;
        if (event == length * (changed + 1) / (changes + 1)) {
            changed++;
            world.exponent += given.later_change / (double)changes;
            for (size_t item = 0; item < made.item_count; item++)
                plain_renew(&world, item, now);
        }
        size_t item = made.item_count;
        if (echoes[event]) {
            item = echoes[event] - 1;
        } else if (event && plain_uniform(&state) >= 0.1) {
            item = plain_choose(&world, made.item_count, now, &state);
        } else {
            world.fitness[made.item_count++] = plain_fitness(&given, &state);
            world.births[item] = now;
        }
        world.degrees[item]++;
        plain_renew(&world, item, now);
        made.items[event] = item;
        if (given.echo > 0 && plain_uniform(&state) < given.echo) {
            size_t due = event + 1 + (size_t)(-given.echo_lag * log(plain_uniform(&state)));
            while (due < length && echoes[due])
                due++;
            echoes[due < length ? due : length] = item + 1;
        }
    }
    free(echoes);
    return made;
}

/* Items that do not compete: one is born in each unit of time, and then draws links at a rate of
 * its own, until `end`. Its ageing is (age_offset + age)^-age_power, with a power above 1. An item
 * of fitness 1 that gained nothing from its degree would get `appeal` links in all. The log is in
 * order of item, and has at most `room` events. */
static inline plain_log independent_events(truth given, double appeal, size_t end, size_t room,
                                           uint64_t seed)
{
    plain_log made = {0, end, calloc(room, sizeof(uint64_t)), calloc(room, sizeof(double)),
                      nullptr};
    uint64_t state = seed * 0x9e3779b97f4a7c15U + 1;
    for (size_t item = 0; item < end; item++) {
        const double birth = (double)item + plain_uniform(&state),
                     whole = appeal * plain_fitness(&given, &state);
        const double offset = given.age_offset * exp(given.life_spread * plain_normal(&state));
        double time = birth, left = 1; /* the share of its ageing curve that is still to come */
        for (unsigned degree = 1; left > 0 && time < (double)end && made.length < room; degree++) {
            made.items[made.length] = item;
            made.times[made.length++] = time;
            left += log(plain_uniform(&state)) / (whole * pow(degree, given.exponent));
            time = birth + offset * (pow(left, 1 / (1 - given.age_power)) - 1);
        }
    }
    return made;
}

static inline void free_plain_log(plain_log *log)
{
    free(log->items);
    free(log->times);
}

#endif
