/* Choosing a process. */
#include "growth/simulator.h"

#include "growth/limits.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static constexpr double LARGEST_RATE = 1e100;
static constexpr double LARGEST_SPREAD = 100;

static msf_rule power_rule(double scale, double power, double offset)
{
    return (msf_rule){.kind = MSF_POWER_RULE, .scale = scale, .power = power, .offset = offset};
}

static msf_process kernel_process(msf_rule rule, double beta)
{
    return (msf_process){
        .kind = MSF_KERNEL_PROCESS, .rule = rule, .chance = beta, .lowest_degree = 1};
}

msfreq_simulator *msfreq_simulator_new(void)
{
    msfreq_simulator *simulator = calloc(1, sizeof *simulator);
    msfreq_simulator_set_mixed(simulator, 1, 0.1, nullptr);
    msfreq_simulator_set_seed(simulator, 1, nullptr);
    return simulator;
}

msfreq_simulator *msfreq_simulator_copy(const msfreq_simulator *simulator)
{
    msfreq_simulator *copy = simulator ? malloc(sizeof *copy) : nullptr;
    if (!copy)
        return nullptr;
    *copy = (msfreq_simulator){.process = simulator->process,
                               .traits = simulator->traits,
                               .seed = simulator->seed,
                               .keeps_items = simulator->keeps_items,
                               .callback = simulator->callback,
                               .progress = simulator->progress};
    const msf_rule *rule = &simulator->process.rule;
    copy->process.rule.table = nullptr;
    if (!rule->table ||
        msfreq_simulator_set_table_kernel(copy, rule->table, rule->table_length,
                                          copy->process.chance, nullptr) == MSFREQ_OK)
        return copy;
    free(copy);
    return nullptr;
}

msfreq_status msfreq_simulator_restart(msfreq_simulator *simulator, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(simulator);
    msf_run *run = &simulator->run;
    msf_population_release(&run->population);
    free(run->urn.tickets);
    free(run->picks);
    *run = (msf_run){};
    msf_individuals_release(&simulator->individuals);
    return MSFREQ_OK;
}

msfreq_status msf_simulator_require_items(const msfreq_simulator *simulator, msfreq_error *error)
{
    MSF_REQUIRE(simulator->run.steps == 0 || simulator->run.population.keeps_items,
                "this run has kept only its table; call msfreq_simulator_set_keep_items before "
                "the first step");
    return MSFREQ_OK;
}

void msfreq_simulator_free(msfreq_simulator *simulator)
{
    if (!simulator)
        return;
    msfreq_simulator_restart(simulator, nullptr);
    free(simulator->process.rule.table);
    free(simulator->link_room);
    free(simulator);
}

msfreq_status msf_simulator_require_unstarted(const msfreq_simulator *simulator,
                                              msfreq_error *error)
{
    MSF_REQUIRE_POINTER(simulator);
    MSF_REQUIRE(simulator->run.steps == 0,
                "the run is under way; call msfreq_simulator_restart before changing this");
    return MSFREQ_OK;
}

static msfreq_status choose(msfreq_simulator *simulator, msf_process process, msfreq_error *error)
{
    MSF_TRY(msf_simulator_require_unstarted(simulator, error));
    free(simulator->process.rule.table);
    simulator->process = process;
    return MSFREQ_OK;
}

static msfreq_status check_chance(const char *name, double chance, msfreq_error *error)
{
    MSF_REQUIRE(chance >= 0 && chance <= 1, "%s must be from 0 to 1, not %g", name, chance);
    return MSFREQ_OK;
}

static msfreq_status check_links(uint64_t links, msfreq_error *error)
{
    MSF_REQUIRE(links >= 1, "a page must make at least 1 link");
    return msf_check_limit((double)links, MSF_MOST_PAGE_LINKS, "links a page", error);
}

static msfreq_status check_power(double power, double offset, msfreq_error *error)
{
    MSF_REQUIRE(fabs(power) <= MSF_LARGEST_POWER, "the power must be from -%g to %g, not %g",
                MSF_LARGEST_POWER, MSF_LARGEST_POWER, power);
    MSF_REQUIRE(power < 0 ? offset >= 0 : offset > -1,
                "for every rate to be positive the offset must be %s, not %g",
                power < 0 ? "at least 0" : "above -1", offset);
    MSF_REQUIRE(offset <= LARGEST_RATE, "the offset must be at most %g, not %g", LARGEST_RATE,
                offset);
    return MSFREQ_OK;
}

msfreq_status msfreq_simulator_set_mixed(msfreq_simulator *simulator, double alpha, double beta,
                                         msfreq_error *error)
{
    MSF_TRY(check_chance("alpha", alpha, error));
    MSF_TRY(check_chance("beta", beta, error));
    msf_process process = kernel_process(power_rule(alpha, 1, 0), beta);
    process.is_mixed = true;
    process.uniform_share = 1 - alpha;
    return choose(simulator, process, error);
}

msfreq_status msfreq_simulator_set_copying(msfreq_simulator *simulator, double p, uint64_t links,
                                           msfreq_error *error)
{
    MSF_TRY(check_chance("p", p, error));
    MSF_TRY(check_links(links, error));
    return choose(simulator,
                  (msf_process){.kind = MSF_COPYING_PROCESS,
                                .rule = power_rule(1 - p, 1, 0),
                                .uniform_share = p,
                                .links = links,
                                .may_repeat = true},
                  error);
}

msfreq_status msfreq_simulator_set_power_kernel(msfreq_simulator *simulator, double power,
                                                double offset, double beta, msfreq_error *error)
{
    MSF_TRY(check_power(power, offset, error));
    MSF_TRY(check_chance("beta", beta, error));
    return choose(simulator, kernel_process(power_rule(1, power, offset), beta), error);
}

msfreq_status msfreq_simulator_set_table_kernel(msfreq_simulator *simulator, const double *rates,
                                                uint64_t length, double beta, msfreq_error *error)
{
    MSF_TRY(msf_simulator_require_unstarted(simulator, error));
    MSF_REQUIRE(length >= 1, "a table needs at least one rate");
    MSF_REQUIRE_POINTER(rates);
    MSF_TRY(check_chance("beta", beta, error));
    for (uint64_t i = 0; i < length; i++)
        MSF_REQUIRE(rates[i] == 0 || (rates[i] >= 1 / LARGEST_RATE && rates[i] <= LARGEST_RATE),
                    "the rate of degree %" PRIu64 " must be 0 or from %g to %g, not %g", i + 1,
                    1 / LARGEST_RATE, LARGEST_RATE, rates[i]);
    double *table = msf_allocate(length, sizeof *table);
    if (!table)
        return MSF_NO_MEMORY(error);
    memcpy(table, rates, (size_t)length * sizeof *table);
    free(simulator->process.rule.table);
    simulator->process = kernel_process(
        (msf_rule){.kind = MSF_TABLE_RULE, .table = table, .table_length = (size_t)length}, beta);
    return MSFREQ_OK;
}

msfreq_status msfreq_simulator_set_model_kernel(msfreq_simulator *simulator,
                                                const msfreq_model *model, msfreq_error *error)
{
    MSF_REQUIRE_POINTER(model);
    MSF_REQUIRE(!msfreq_model_is_real(model),
                "a model of real values has no attachment rule to grow by");
    MSF_TRY(msf_model_require_theta(model, error));
    MSF_TRY(msf_check_limit((double)model->xmin, MSF_MOST_LINKS, "as the degree at birth", error));
    /* An item takes one step to be born, and one for each degree that it gains. */
    const double gained = exp(model->log_moment - model->log_mass) - (double)model->xmin;
    msf_process process = kernel_process((msf_rule){.kind = MSF_MODEL_RULE, .model = *model},
                                         1 / (1 + MSF_MAX(gained, 0)));
    process.lowest_degree = model->xmin;
    return choose(simulator, process, error);
}

msfreq_status msfreq_simulator_set_barabasi_albert(msfreq_simulator *simulator, uint64_t links,
                                                   double power, double offset, msfreq_error *error)
{
    MSF_TRY(check_links(links, error));
    MSF_TRY(check_power(power, offset, error));
    return choose(simulator,
                  (msf_process){.kind = MSF_BARABASI_ALBERT_PROCESS,
                                .rule = power_rule(1, power, offset),
                                .links = links,
                                .start = MSFREQ_START_COMPLETE,
                                .start_nodes = links + 1},
                  error);
}

static msfreq_status require_barabasi_albert(const msfreq_simulator *simulator, msfreq_error *error)
{
    MSF_TRY(msf_simulator_require_unstarted(simulator, error));
    MSF_REQUIRE(simulator->process.kind == MSF_BARABASI_ALBERT_PROCESS,
                "this setting needs the Barabasi-Albert process to be chosen first");
    return MSFREQ_OK;
}

msfreq_status msfreq_simulator_set_start(msfreq_simulator *simulator, msfreq_start_graph graph,
                                         uint64_t nodes, msfreq_error *error)
{
    MSF_TRY(require_barabasi_albert(simulator, error));
    MSF_REQUIRE((unsigned)graph <= MSFREQ_START_PATH, "there is no starting graph %d", (int)graph);
    const uint64_t links = simulator->process.links, fewest = MSF_MAX(links, 2);
    MSF_REQUIRE(nodes == 0 || nodes >= fewest,
                "the starting graph needs at least %" PRIu64 " nodes, not %" PRIu64, fewest, nodes);
    MSF_TRY(msf_check_limit((double)nodes, MSF_MOST_START_NODES, "starting nodes", error));
    simulator->process.start = graph;
    simulator->process.start_nodes = nodes ? nodes : links + 1;
    return MSFREQ_OK;
}

msfreq_status msfreq_simulator_set_repeats(msfreq_simulator *simulator, int32_t allow,
                                           msfreq_error *error)
{
    MSF_TRY(require_barabasi_albert(simulator, error));
    simulator->process.may_repeat = allow != 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_simulator_set_independent(msfreq_simulator *simulator, double p,
                                               msfreq_error *error)
{
    MSF_TRY(check_chance("p", p, error));
    return choose(
        simulator,
        (msf_process){.kind = MSF_INDEPENDENT_PROCESS, .rule = power_rule(0, 1, 0), .chance = p},
        error);
}

msfreq_status msfreq_simulator_set_fitness(msfreq_simulator *simulator, msfreq_fitness_law law,
                                           double spread, msfreq_error *error)
{
    MSF_TRY(msf_simulator_require_unstarted(simulator, error));
    MSF_REQUIRE((unsigned)law <= MSFREQ_FITNESS_LOG_NORMAL, "there is no law of fitness %d",
                (int)law);
    MSF_REQUIRE(spread >= 0 && spread <= LARGEST_SPREAD,
                "the spread of `fitness` must be from 0 to %g, not %g", LARGEST_SPREAD, spread);
    simulator->traits.law = law;
    simulator->traits.spread = spread;
    return MSFREQ_OK;
}

msfreq_status msfreq_simulator_set_ageing(msfreq_simulator *simulator, double power, double offset,
                                          msfreq_error *error)
{
    MSF_TRY(msf_simulator_require_unstarted(simulator, error));
    MSF_REQUIRE(power >= 0 && power <= MSF_LARGEST_POWER,
                "the power of `ageing` must be from 0 to %g, not %g", MSF_LARGEST_POWER, power);
    MSF_REQUIRE(offset >= 1 && isfinite(offset),
                "the offset of the age must be finite and at least 1 step, not %g", offset);
    simulator->traits.ageing_power = power;
    simulator->traits.ageing_offset = offset;
    simulator->traits.curve_length = 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_simulator_set_seed(msfreq_simulator *simulator, uint64_t seed,
                                        msfreq_error *error)
{
    MSF_TRY(msf_simulator_require_unstarted(simulator, error));
    simulator->seed = seed;
    return MSFREQ_OK;
}

msfreq_status msfreq_simulator_set_keep_items(msfreq_simulator *simulator, int32_t keep,
                                              msfreq_error *error)
{
    MSF_TRY(msf_simulator_require_unstarted(simulator, error));
    simulator->keeps_items = keep != 0;
    return MSFREQ_OK;
}

msfreq_status msfreq_simulator_set_link_callback(msfreq_simulator *simulator,
                                                 msfreq_links_fn callback, void *context,
                                                 msfreq_error *error)
{
    MSF_REQUIRE_POINTER(simulator);
    if (callback)
        MSF_TRY(msf_simulator_require_items(simulator, error));
    simulator->callback = (msf_link_sink){callback, context};
    return MSFREQ_OK;
}

msfreq_status msfreq_simulator_set_progress(msfreq_simulator *simulator,
                                            msfreq_progress_fn progress, void *context,
                                            msfreq_error *error)
{
    MSF_REQUIRE_POINTER(simulator);
    simulator->progress = (msf_progress){progress, context};
    return MSFREQ_OK;
}
