# What each release promised. Add files for a new release, and never change the old ones.
UNIT_TESTS += tests/release/test_saved_fits
COMMAND_TESTS += tests/release/test_old_program.py
EXTRA_DIST += tests/release/fits-0.1.0.json tests/release/fits-0.1.0.tsv \
	tests/release/msfreq-0.1.0.h tests/release/program-0.1.0.c tests/release/program-0.1.0.txt
