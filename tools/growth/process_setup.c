#include "growth/process_setup.h"

#include "messages.h"

#include <math.h>

static msfreq_status choose_mixed(msfreq_simulator *simulator, const simulate_options *options)
{
    double alpha = options->alpha, beta = options->beta;
    if (options->model) {
        check(msfreq_theory_mixed_parameters(options->model, &alpha, &beta, failure));
        note("that model gives alpha = %.6g and beta = %.6g", alpha, beta);
    }
    return msfreq_simulator_set_mixed(simulator, alpha, beta, failure);
}

static msfreq_status choose_copying(msfreq_simulator *simulator, const simulate_options *options)
{
    double p = options->p;
    if (options->model) {
        check(msfreq_theory_copying_parameter(options->model, &p, failure));
        note("that model gives p = %.6g", p);
    }
    if (options->theory && options->followed && p == 0)
        die(EXIT_BAD_USAGE, "--theory has trajectories only for copying with a positive p");
    return msfreq_simulator_set_copying(simulator, p, options->links, failure);
}

static msfreq_status choose_kernel(msfreq_simulator *simulator, const simulate_options *options)
{
    if (options->growth)
        check(msfreq_simulator_set_measured(simulator, options->growth, failure));
    else if (options->model)
        check(msfreq_simulator_set_model_kernel(simulator, options->model, failure));
    else if (options->table.length)
        return msfreq_simulator_set_table_kernel(simulator, options->table.values,
                                                 options->table.length, options->beta, failure);
    else
        return msfreq_simulator_set_power_kernel(simulator, options->power, options->offset,
                                                 options->beta, failure);
    return MSFREQ_OK;
}

static msfreq_status choose_barabasi_albert(msfreq_simulator *simulator,
                                            const simulate_options *options)
{
    check_usage(msfreq_simulator_set_barabasi_albert(simulator, options->links, options->power,
                                                     options->offset, failure));
    check_usage(
        msfreq_simulator_set_start(simulator, options->start, options->start_nodes, failure));
    return msfreq_simulator_set_repeats(simulator, options->may_repeat, failure);
}

static msfreq_status choose_independent(msfreq_simulator *simulator,
                                        const simulate_options *options)
{
    double p = options->p;
    if (isnan(p)) {
        if (options->links >= options->steps)
            die(EXIT_BAD_USAGE, "--links must be less than the number of pages, --steps");
        p = options->links ? (double)options->links / (double)(options->steps - 1) : 0;
    }
    return msfreq_simulator_set_independent(simulator, p, failure);
}

msfreq_simulator *open_simulator(const simulate_options *options)
{
    static msfreq_status (*const CHOOSERS[])(msfreq_simulator *, const simulate_options *) = {
        [MIXED] = choose_mixed,
        [COPYING] = choose_copying,
        [KERNEL] = choose_kernel,
        [BARABASI_ALBERT] = choose_barabasi_albert,
        [INDEPENDENT] = choose_independent};
    msfreq_simulator *simulator = allocated(msfreq_simulator_new());
    check_usage(CHOOSERS[options->process](simulator, options));
    if (!isnan(options->fitness))
        check_usage(msfreq_simulator_set_fitness(simulator, options->fitness_law, options->fitness,
                                                 failure));
    if (!isnan(options->ageing))
        check_usage(
            msfreq_simulator_set_ageing(simulator, options->ageing, options->age_offset, failure));
    check(msfreq_simulator_set_seed(simulator, options->seed, failure));
    check(msfreq_simulator_set_keep_items(simulator, options->degrees, failure));
    return simulator;
}
