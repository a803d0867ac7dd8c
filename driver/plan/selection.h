/* The options that choose cases and rungs, which mean the same in every command. */
#ifndef RUNGS_PLAN_SELECTION_H
#define RUNGS_PLAN_SELECTION_H

#include "datasets/load.h"
#include "driver/cli/command.h"

/* For command.add_options. Loads the plugins named in `words`, then adds the fixed options, every
 * problem's parameters and every rung's knobs. */
bool add_selection_options(const strings *words, options *list, failure *why);
/* Only --data and the options that say how to read a file. */
void add_data_options(options *list);
/* Only the problems' parameters. */
void add_parameter_options(options *list);
/* The options of `check` that make a case harder; ends with {0}. */
extern const option TRIAL_OPTIONS[];

/* Every problem's parameters and every rung's knobs, each name once. */
strings parameter_names(void);
strings knob_names(void);

/* Parses one line of a preset. The caller frees the arguments. */
bool parse_preset_line(const char *line, arguments *parsed, failure *why);

/* The user's options, laid over one line of a preset. */
typedef struct selection {
    const arguments *given, *line;
} selection;

const char *selected(const selection *chosen, const char *name, const char *otherwise);
bool selected_flag(const selection *chosen, const char *name);
bool selected_count(const selection *chosen, const char *name, const char *otherwise,
                    uint64_t least, uint64_t most, uint64_t *value, failure *why);

/* Splits a LIST, each of whose items must be one of the comma-separated `choices`. */
bool split_choices(const char *name, const char *list, const char *choices, strings *items,
                   failure *why);

load_request load_request_for(const arguments *given, const char *path);

#endif
