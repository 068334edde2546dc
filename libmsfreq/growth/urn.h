/* Draws an item in proportion to its rate plus an offset, exactly and in constant time.
 *
 * This is rejection sampling. A group's weight is its count times that sum. The urn is an array of
 * tickets that each name a group and stand for the same weight, and a group has enough of them to
 * cover its own. A draw picks a ticket uniformly, and accepts it with the chance weight / covered.
 * A group that outgrows its tickets gets more, and one that shrinks keeps them, so rejections grow
 * more common. The urn is filled afresh when it is full, or once rejections have cost as much as
 * filling it does. Start one as {}. */
#ifndef MSF_URN_H
#define MSF_URN_H

#include "base/memory.h"
#include "base/random.h"
#include "growth/population.h"

typedef struct msf_urn {
    uint32_t *tickets; /* each names a group */
    size_t length, most, capacity;
    double worth;          /* the weight that a ticket stands for */
    double largest_offset; /* for which the tickets still cover every weight */
    size_t patience;       /* rejections left before a refill; 0 if one is due */
} msf_urn;

bool msf_urn_reserve(msf_urn *urn, size_t groups);

/* Returns false if no item has any weight. */
bool msf_urn_fill(msf_urn *urn, msf_population *population, double offset);

void msf_urn_add_tickets(msf_urn *urn, msf_group *group, size_t index, double weight);

/* To be called for a group whose count or rate has risen. */
MSF_STEP void msf_urn_cover(msf_urn *urn, msf_population *population, size_t index)
{
    msf_group *group = &population->groups[index];
    const double weight = (double)(int64_t)group->count * (group->rate + urn->largest_offset);
    if (weight > group->covered && urn->patience)
        msf_urn_add_tickets(urn, group, index, weight);
}

/* Returns false if no item has any weight. */
MSF_STEP bool msf_urn_draw(msf_urn *urn, msf_population *population, msf_random *random,
                           double offset, msf_pick *pick)
{
    for (;; urn->patience--) {
        if ((urn->patience == 0 || offset > urn->largest_offset) &&
            !msf_urn_fill(urn, population, offset))
            return false;
        /* One random word gives the ticket and, in what is left over, a point in the group's
         * covered weight. That decides both whether to accept, and which member it is. */
        const __uint128_t product = (__uint128_t)msf_random_bits(random) * urn->length;
        const size_t index = urn->tickets[(size_t)(product >> 64)];
        const msf_group *group = &population->groups[index];
        const double point = (double)(int64_t)((uint64_t)product >> 11) * 0x1p-53 * group->covered;
        const double each = group->rate + offset;
        if (point < (double)(int64_t)group->count * each) {
            const uint64_t member = (uint64_t)(int64_t)(point / each);
            *pick = (msf_pick){index, group->first + MSF_MIN(member, group->count - 1)};
            return true;
        }
    }
}

/* Draws `count` items, in ascending order of place. Unless `may_repeat` they are distinct, as if
 * each repeat were drawn again, and there must be that many items, all of positive weight. */
void msf_urn_draw_several(msf_urn *urn, msf_population *population, msf_random *random,
                          double offset, bool may_repeat, msf_pick *picks, size_t count);

#endif
