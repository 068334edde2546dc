/* Weights in a binary tree of sums, in which a draw or a change takes logarithmic time.
 * Node i is the sum of nodes 2i and 2i + 1, and the weights themselves start at node `leaves`. */
#ifndef MSF_SUM_TREE_H
#define MSF_SUM_TREE_H

#include "base/random.h"

#include <stddef.h>

typedef struct msf_sum_tree {
    double *sums;
    size_t leaves;
} msf_sum_tree;

/* Adds up the weights, once they have been written. */
static inline void msf_sum_tree_build(msf_sum_tree tree)
{
    for (size_t node = tree.leaves - 1; node; node--)
        tree.sums[node] = tree.sums[2 * node] + tree.sums[2 * node + 1];
}

static inline void msf_sum_tree_set(msf_sum_tree tree, size_t leaf, double weight)
{
    size_t node = tree.leaves + leaf;
    for (tree.sums[node] = weight; node > 1; node /= 2)
        tree.sums[node / 2] = weight += tree.sums[node ^ 1];
}

/* Some weight must be positive. A leaf of weight 0 is never drawn, even through rounding. */
static inline size_t msf_sum_tree_draw(msf_sum_tree tree, msf_random *random)
{
    double point = msf_random_uniform(random) * tree.sums[1];
    size_t node = 1;
    while (node < tree.leaves) {
        const bool goes_right = (point >= tree.sums[2 * node]) & (tree.sums[2 * node + 1] > 0);
        point -= tree.sums[2 * node] * goes_right;
        node = 2 * node + goes_right;
    }
    return node - tree.leaves;
}

#endif
