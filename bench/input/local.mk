EXTRA_DIST += bench/input/counting.py bench/input/generate.py bench/input/with_polars.py
