include bench/input/local.mk
