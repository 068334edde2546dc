# Builds ../fit.c against the installed library:
#
#     cmake -S . -B build && cmake --build build && build/fit ../data/kjv-words.tsv
cmake_minimum_required(VERSION 4.4)
project(fit LANGUAGES C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(MSFREQ REQUIRED IMPORTED_TARGET msfreq)

add_executable(fit ../fit.c)
target_compile_features(fit PRIVATE c_std_23)
target_link_libraries(fit PRIVATE PkgConfig::MSFREQ)
