/* A command of the `rungs` program, declared as data: parsing and --help follow from it. */
#ifndef RUNGS_CLI_COMMAND_H
#define RUNGS_CLI_COMMAND_H

#include "support/failure.h"
#include "support/text.h"

typedef struct option {
    const char *name;  /* without the dashes */
    const char *value; /* what the help calls its value, such as "DIR"; null for a flag */
    const char *help;
    char letter;       /* a one-letter form, or 0 */
    bool takes_text;   /* a flag that may also be written --name=TEXT */
    bool takes_dashes; /* its value may look like an option */
} option;

typedef struct options {
    option *items;
    size_t count;
} options;

typedef struct arguments {
    strings words;    /* everything after the command's name, as typed */
    strings operands; /* the words that are not options */
    strings names, values;
} arguments;

/* The option's value, or null if it was not given. A flag's value is "1" unless written
 * --flag=VALUE. A LIST option that is given twice has its values joined with a comma. */
const char *argument(const arguments *given, const char *name);

/* Whether a flag is on: given, and not as --flag=0. */
bool flag_given(const arguments *given, const char *name);

/* An option whose value is a time above zero. */
bool read_seconds(const arguments *given, const char *name, double usual, double *seconds,
                  failure *why);

/* Splits a LIST at commas, unless the whole of it names a file. */
strings split_paths(const char *list);

/* The first option given that is not in the comma-separated list, or null. */
const char *first_option_outside(const arguments *given, const char *allowed);

typedef struct command {
    const char *name;
    int order; /* its place in `rungs --help` */
    const char *usage;
    const char *summary;
    const char *details; /* optional lines for --help, at most 80 columns each */
    const char *examples;
    const option *options; /* ends with {0} */
    /* Optional: adds options that depend on the problems, rungs and plugins at hand. */
    bool (*add_options)(const strings *words, options *list, failure *why);
    int (*run)(const arguments *given); /* returns the exit status */
} command;

void command_register(const command *entry);
/* Null if there is none. */
const command *command_named(const char *name);

#define REGISTER_COMMAND(entry)                                                                    \
    __attribute__((constructor)) static void register_##entry(void) {                              \
        command_register(&(entry));                                                                \
    }

/* Parses the words for a command. The caller frees the arguments, whatever is returned. */
bool parse_arguments(const command *chosen, const strings *words, arguments *given, failure *why);
void arguments_free(arguments *given);

/* The command's own options, then those that it adds. The caller frees list->items. */
bool collect_options(const command *chosen, const strings *words, options *list, failure *why);

#endif
