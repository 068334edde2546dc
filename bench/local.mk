include bench/input/local.mk
include bench/growth/local.mk
