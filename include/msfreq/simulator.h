/**
 * msfreq_simulator - growing a population by a stochastic process
 *
 * Choose a process, advance it, look at the result, and advance it again. Items are numbered from
 * 1 in order of birth. The seed fixes the whole history, however it is split into advances and
 * whatever is kept of it.
 *
 * In the mixed and kernel processes a step is one link. It starts at the newest item, so that a
 * birth is a link from an item to itself, and an item's degree is its in-links. In the graph
 * processes (copying, Barabasi-Albert and independent) a step is a new page with all its links.
 *
 * A link takes constant time on average. By default only the frequency table is kept, in memory
 * that grows no faster than the square root of the links. Keeping the items adds 4 bytes for each.
 * With fitness or ageing they are always kept, at up to 112 bytes each, and a link takes the
 * logarithm of their number.
 *
 * The process, the seed and what is kept can be set only before the first step, or after
 * `msfreq_simulator_restart`. An advance that fails or is cancelled stops after a whole step, and
 * can be taken up again. These are refused at once with `MSFREQ_ERROR_LIMIT`:
 *
 * - a run of more than 10^12 steps or links
 * - more than 4 billion items, if they are kept
 * - more than a billion items, if they have a fitness or an age
 * - more than 10,000 links a page
 */
#ifndef MSFREQ_SIMULATOR_H
#define MSFREQ_SIMULATOR_H

#include "analysis.h"

typedef struct msfreq_simulator msfreq_simulator;

/** The graph that Barabasi-Albert growth starts from. Each of its nodes takes one step. */
typedef enum msfreq_start_graph {
    MSFREQ_START_COMPLETE = 0, /* each node links to all those before it */
    MSFREQ_START_STAR = 1,     /* each links to the first */
    MSFREQ_START_PATH = 2      /* each links to the one before it */
} msfreq_start_graph;

/** How fitness is distributed. Since 0.2.0. */
typedef enum msfreq_fitness_law {
    MSFREQ_FITNESS_GAMMA = 0,
    MSFREQ_FITNESS_LOG_NORMAL = 1
} msfreq_fitness_law;

/**
 * Takes the next `length` links, in the order in which they were made. The arrays last until it
 * returns. It runs on the thread that advances the simulator, and may inspect the simulator but
 * not change it. Returning non-zero ends the advance with `MSFREQ_ERROR_CANCELLED`.
 */
typedef int32_t (*msfreq_links_fn)(void *context, const uint64_t *sources, const uint64_t *targets,
                                   uint64_t length);

/** Returns a simulator of the mixed process with alpha = 1, beta = 0.1 and seed 1. */
MSFREQ_API msfreq_simulator *msfreq_simulator_new(void);

/** Returns a copy of the settings, with no step taken, or NULL without memory. Since 0.2.0. */
MSFREQ_API msfreq_simulator *msfreq_simulator_copy(const msfreq_simulator *simulator);

/** Releases `simulator`. */
MSFREQ_API void msfreq_simulator_free(msfreq_simulator *simulator);

/**
 * Chooses the mixed process. The first step, and each later one with chance `beta`, makes an item
 * of degree 1. Any other step adds 1 to an item, which is chosen in proportion to its degree with
 * chance `alpha`, and otherwise uniformly. Both are from 0 to 1.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_mixed(msfreq_simulator *simulator, double alpha,
                                                    double beta, msfreq_error *error);

/**
 * Chooses the copying process. Each page after the first makes `links` independent links to
 * earlier pages. With chance `p` the target is uniform. Otherwise it is that of a uniformly chosen
 * link of an earlier page, and so in proportion to in-links. The degree is the in-links, from 0.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_copying(msfreq_simulator *simulator, double p,
                                                      uint64_t links, msfreq_error *error);

/**
 * Chooses the kernel process with the rate delta_j = j^`power` + `offset`. A step makes an item of
 * degree 1 with chance `beta`, or if no item has a positive rate. Otherwise it adds 1 to an item
 * chosen in proportion to its rate. `power` is from -16 to 16, and every rate must be positive.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_power_kernel(msfreq_simulator *simulator,
                                                           double power, double offset, double beta,
                                                           msfreq_error *error);

/**
 * Chooses the kernel process with delta_j = `rates[j - 1]`. The last rate also holds for all larger
 * degrees. The rates are copied. Each is 0, which stops an item, or from 1e-100 to 1e100.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_table_kernel(msfreq_simulator *simulator,
                                                           const double *rates, uint64_t length,
                                                           double beta, msfreq_error *error);

/**
 * Chooses the kernel process whose limit is `model`, which is copied. Items are born at its `xmin`
 * with the chance 1 / (mean degree - `xmin` + 1), gain links at its `MSFREQ_ATTACHMENT_RATE`,
 * followed to 7 digits, and never pass its `xmax`. A birth is still one link. A model that does not
 * converge is `MSFREQ_ERROR_DIVERGES`.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_model_kernel(msfreq_simulator *simulator,
                                                           const msfreq_model *model,
                                                           msfreq_error *error);

/**
 * Chooses Barabasi-Albert growth of an undirected graph. Each new node links to `links` earlier
 * ones, chosen in proportion to degree^`power` + `offset` as it was before that node came. The
 * classic process has power 1 and offset 0. Until the next two functions say otherwise, it starts
 * from the complete graph on `links` + 1 nodes, and a repeated target is drawn again.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_barabasi_albert(msfreq_simulator *simulator,
                                                              uint64_t links, double power,
                                                              double offset, msfreq_error *error);

/**
 * Sets the graph that the chosen Barabasi-Albert process starts from. It has at least 2 `nodes`, at
 * least as many as a node has links, and at most a million. 0 means one more than the links.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_start(msfreq_simulator *simulator,
                                                    msfreq_start_graph graph, uint64_t nodes,
                                                    msfreq_error *error);

/** If `allow` is non-zero, the chosen Barabasi-Albert process may link two nodes more than once. */
MSFREQ_API msfreq_status msfreq_simulator_set_repeats(msfreq_simulator *simulator, int32_t allow,
                                                      msfreq_error *error);

/**
 * Chooses independent links: each page links to each other page, earlier or later, with chance `p`.
 * The degree is the in-links, which among n pages is binomial with the mean (n - 1) `p`.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_independent(msfreq_simulator *simulator, double p,
                                                          msfreq_error *error);

/**
 * Multiplies each item's rate by a fitness that is drawn at its birth, with mean 1 and the standard
 * deviation `spread`, from 0, the default, to 100. Only the kernel and Barabasi-Albert processes
 * can advance with fitness or ageing. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_fitness(msfreq_simulator *simulator,
                                                      msfreq_fitness_law law, double spread,
                                                      msfreq_error *error);

/**
 * Multiplies each item's rate by (`offset` + its age in steps)^-`power`. The power is from 0, the
 * default, to 16, and the offset at least 1. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_ageing(msfreq_simulator *simulator, double power,
                                                     double offset, msfreq_error *error);

/**
 * Chooses the kernel process that `msfreq_kernel_analyse` found, from its analysis, which may be a
 * saved one. It sets the kernel, the chance of a birth, the fitness and the curve of ageing. A step
 * stands for one event, and for the mean time between two. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_measured(msfreq_simulator *simulator,
                                                       const msfreq_analysis *growth,
                                                       msfreq_error *error);

/** Sets the seed. */
MSFREQ_API msfreq_status msfreq_simulator_set_seed(msfreq_simulator *simulator, uint64_t seed,
                                                   msfreq_error *error);

/**
 * If `keep` is non-zero, the simulator keeps track of which item is which. Degrees by item, links
 * and trajectories need that. A run whose first step is asked for links or trajectories keeps its
 * items without being told.
 */
MSFREQ_API msfreq_status msfreq_simulator_set_keep_items(msfreq_simulator *simulator, int32_t keep,
                                                         msfreq_error *error);

/** Gives the links of every later step to `callback`, some thousands at a time. NULL removes it. */
MSFREQ_API msfreq_status msfreq_simulator_set_link_callback(msfreq_simulator *simulator,
                                                            msfreq_links_fn callback, void *context,
                                                            msfreq_error *error);

/** Sets a callback that follows the steps of the run, and can cancel it. NULL removes it. */
MSFREQ_API msfreq_status msfreq_simulator_set_progress(msfreq_simulator *simulator,
                                                       msfreq_progress_fn progress, void *context,
                                                       msfreq_error *error);

/** Forgets the population and keeps the settings. With the same seed, history repeats itself. */
MSFREQ_API msfreq_status msfreq_simulator_restart(msfreq_simulator *simulator, msfreq_error *error);

/** Takes `steps` more steps. */
MSFREQ_API msfreq_status msfreq_simulator_advance(msfreq_simulator *simulator, uint64_t steps,
                                                  msfreq_error *error);

/**
 * Returns the room that the links of the next `steps` steps need: their exact number or, for
 * independent links, a bound 12 standard deviations above their mean. It saturates at `UINT64_MAX`.
 */
MSFREQ_API uint64_t msfreq_simulator_links_ahead(const msfreq_simulator *simulator, uint64_t steps);

/**
 * Takes `steps` more steps, and writes their links to two arrays with room for `capacity` values,
 * which is at least `msfreq_simulator_links_ahead`. Either array may be NULL. `length` is set to
 * the number of links written, even after a failure.
 */
MSFREQ_API msfreq_status msfreq_simulator_advance_links(msfreq_simulator *simulator, uint64_t steps,
                                                        uint64_t *sources, uint64_t *targets,
                                                        uint64_t capacity, uint64_t *length,
                                                        msfreq_error *error);

/**
 * Advances until the run has taken `times[0]` steps in all, then `times[1]`, and so on, and writes
 * the degree of `items[i]` at `times[t]` to `degrees[t * item_count + i]`. It is 0 before the
 * item's birth. The items ascend strictly; the times ascend, from the present on. A link costs up
 * to the logarithm of `item_count` more, and a call that resumes a run looks once at every item.
 */
MSFREQ_API msfreq_status msfreq_simulator_trace(msfreq_simulator *simulator, const uint64_t *items,
                                                uint64_t item_count, const uint64_t *times,
                                                uint64_t time_count, uint64_t *degrees,
                                                uint64_t capacity, msfreq_error *error);

/** Returns the number of steps taken so far. */
MSFREQ_API uint64_t msfreq_simulator_steps(const msfreq_simulator *simulator);

/** Returns the number of items so far, those of degree 0 included. */
MSFREQ_API uint64_t msfreq_simulator_items(const msfreq_simulator *simulator);

/** Returns the number of links so far. */
MSFREQ_API uint64_t msfreq_simulator_links(const msfreq_simulator *simulator);

/** Makes the frequency table of the present population, which the caller frees. */
MSFREQ_API msfreq_status msfreq_simulator_dataset(const msfreq_simulator *simulator,
                                                  msfreq_dataset **dataset, msfreq_error *error);

/** Writes the degree of every item, that of item 1 first. The items must have been kept. */
MSFREQ_API msfreq_status msfreq_simulator_degrees(const msfreq_simulator *simulator,
                                                  uint64_t *degrees, uint64_t capacity,
                                                  msfreq_error *error);

/** Writes the fitness of every item, that of item 1 first. Since 0.2.0. */
MSFREQ_API msfreq_status msfreq_simulator_fitness(const msfreq_simulator *simulator,
                                                  double *fitness, uint64_t capacity,
                                                  msfreq_error *error);

/**
 * Takes `steps` more steps, and makes what `msfreq simulate` shows, which the caller frees: the
 * population beside its limit, in the views "counts", "ccdf" and "attachment". If `followed` lists
 * items, in any order, it also has their degrees over those steps, as the one view "trajectories".
 * Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_simulator_analyse(msfreq_simulator *simulator, uint64_t steps,
                                                  const uint64_t *followed, uint64_t length,
                                                  msfreq_analysis **analysis, msfreq_error *error);

/**
 * The same for `count` plain draws from `model`. If `degrees` is not NULL, the draws are those of
 * `msfreq_model_sample`, and are written there too. For a model of real values it must be NULL, and
 * the draws are those of `msfreq_model_sample_real`. Since 0.2.0.
 */
MSFREQ_API msfreq_status msfreq_model_analyse_sample(const msfreq_model *model, uint64_t seed,
                                                     uint64_t count, uint64_t *degrees,
                                                     msfreq_analysis **analysis,
                                                     msfreq_error *error);

#endif
