/* The subcommands. Each takes its own arguments, after its name, and returns the exit status. */
#ifndef COMMANDS_H
#define COMMANDS_H

int compare_command(int argc, char **argv);
int count_command(int argc, char **argv);
int fit_command(int argc, char **argv);
int growth_command(int argc, char **argv);
int simulate_command(int argc, char **argv);
int tail_command(int argc, char **argv);
int vocabulary_command(int argc, char **argv);

#endif
