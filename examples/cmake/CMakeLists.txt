# Builds ../fit.c against the installed library:
#
#     cmake -S . -B build && cmake --build build && build/fit ../data/kjv-words.tsv
cmake_minimum_required(VERSION 3.13)
project(fit LANGUAGES C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(MSFREQ REQUIRED IMPORTED_TARGET msfreq)

add_executable(fit ../fit.c)
target_link_libraries(fit PRIVATE PkgConfig::MSFREQ)
