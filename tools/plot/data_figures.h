#include "plot/plot_options.h"
