UNIT_TESTS += tests/input/test_counter tests/input/test_formats tests/input/test_scanner \
	tests/input/test_shortage tests/input/test_sorting tests/input/test_sources
COMMAND_TESTS += tests/input/test_conversions.py tests/input/test_count.py \
	tests/input/test_guesses.py tests/input/test_outputs.py tests/input/test_real_files.py \
	tests/input/test_real_values.py
EXTRA_DIST += tests/input/counting.py tests/input/reading.h

tests_input_test_shortage_LDFLAGS = $(SHORTAGE_WRAPS)

EXTRA_PROGRAMS += examples/mpi_count
examples_mpi_count_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/include $(MPI_CFLAGS)
examples_mpi_count_LDADD = libmsfreq.la $(MPI_LIBS)
CLEANFILES += examples/mpi_count$(EXEEXT)
EXTRA_DIST += tests/input/test_mpi.py
if HAVE_MPI
COMMAND_TESTS += tests/input/test_mpi.py
tests/input/test_mpi.log: examples/mpi_count$(EXEEXT)
endif
