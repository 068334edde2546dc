/* The subcommands. Each takes its own arguments, after its name, and returns the exit status. */
#ifndef COMMANDS_H
#define COMMANDS_H

int count_command(int argc, char **argv);
int fit_command(int argc, char **argv);
int growth_command(int argc, char **argv);
int simulate_command(int argc, char **argv);

#endif
