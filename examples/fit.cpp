// The same as fit.c, with handles that free themselves and errors that throw.
//
//     c++ -std=c++23 fit.cpp $(pkg-config --cflags --libs msfreq) -o fit
//     ./fit data/kjv-words.tsv
#include <cstdio>
#include <memory>
#include <msfreq.h>
#include <print>
#include <stdexcept>

template <class T> using handle = std::unique_ptr<T, void (*)(T *)>;

// Calls a function whose last two arguments are its result and an error.
template <class T> handle<T> make(void (*release)(T *), auto function, auto... arguments)
{
    const handle<msfreq_error> error(msfreq_error_new(), msfreq_error_free);
    handle<T> result(nullptr, release);
    if (function(arguments..., std::out_ptr(result), error.get()) != MSFREQ_OK)
        throw std::runtime_error(msfreq_error_message(error.get()));
    return result;
}

int main(int argc, char **argv)
{
    try {
        const handle<msfreq_reader> reader(msfreq_reader_new(), msfreq_reader_free);
        const handle<msfreq_fitter> fitter(msfreq_fitter_new(), msfreq_fitter_free);
        const handle<msfreq_analyser> analyser(msfreq_analyser_new(), msfreq_analyser_free);

        const char *path = argc > 1 ? argv[1] : nullptr;
        auto data = make(msfreq_dataset_free, msfreq_reader_read_file, reader.get(), path);
        auto fit = make(msfreq_fit_free, msfreq_fitter_fit, fitter.get(), data.get(),
                        MSFREQ_CUBIC_CUT_OFF);
        auto rule =
            make(msfreq_attachment_free, msfreq_analyser_analyse, analyser.get(), fit.get());
        std::println("NRMSE = {:.4f}, nu = {:.4f}", msfreq_fit_nrmse(fit.get()),
                     msfreq_attachment_exponent(rule.get()));
        return 0;
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
