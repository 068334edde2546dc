COMMAND_TESTS += tests/input/test_real_files.py
