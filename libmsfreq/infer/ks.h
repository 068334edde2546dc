#include "data/dataset.h"
#include "domain/ks.h"
