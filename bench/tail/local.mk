EXTRA_DIST += bench/tail/questions.py bench/tail/samples.py bench/tail/vocabulary.R
