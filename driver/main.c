/* Finds the command, and prints help. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/cli/command.h"
#include "driver/cli/wrap.h"
#include "model/registry.h"
#include "support/alloc.h"
#include "support/suggest.h"

static const command **commands;
static size_t command_count;

void command_register(const command *entry) {
    APPEND(commands, command_count, entry);
    for (size_t i = command_count - 1; i > 0 && commands[i - 1]->order > entry->order; i--) {
        commands[i] = commands[i - 1];
        commands[i - 1] = entry;
    }
}

const command *command_named(const char *name) {
    for (size_t i = 0; i < command_count; i++)
        if (same(commands[i]->name, name))
            return commands[i];
    return NULL;
}

static void print_overview(FILE *out) {
    fputs("Rungs checks and times ladders of CPU and GPU implementations.\n\n"
          "usage: rungs COMMAND [options]\n\n",
          out);
    for (size_t i = 0; i < command_count; i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`rungs COMMAND --help` gives a command's options and examples.\n"
          "Exit status: 0 all well; 1 a rung or a comparison failed; 2 bad usage or input;\n"
          "3 a comparison was unsure.\n",
          out);
}

static void print_option(const option *known) {
    text label = {0};
    text_add(&label, "  ");
    if (known->letter)
        text_addf(&label, "-%c, ", known->letter);
    text_addf(&label, "--%s", known->name);
    if (known->value)
        text_addf(&label, " %s", known->value);
    print_wrapped(stdout, label.chars, 24, known->help);
    text_free(&label);
}

static int print_help(const command *chosen, const strings *words) {
    options known = {0};
    failure why;
    bool ok = collect_options(chosen, words, &known, &why);
    if (ok) {
        printf("usage: rungs %s %s\n\n%s\n", chosen->name, chosen->usage, chosen->summary);
        if (chosen->details)
            printf("\n%s", chosen->details);
        fputs("\noptions:\n", stdout);
        for (size_t i = 0; i < known.count; i++)
            print_option(&known.items[i]);
        printf("\nexamples:\n%s", chosen->examples);
    }
    free(known.items);
    return ok ? EXIT_WELL : reject(&why);
}

static int run_command(const char *name, const strings *words, bool wants_help) {
    strings names = {0};
    for (size_t i = 0; i < command_count; i++)
        strings_add(&names, commands[i]->name);
    failure why;
    long index = strings_find(&names, name);
    if (index < 0)
        describe_unknown(&why, "command", name, &names);
    strings_free(&names);
    if (index < 0)
        return reject(&why);

    const command *chosen = commands[index];
    if (wants_help || strings_find(words, "--help") >= 0 || strings_find(words, "-h") >= 0)
        return print_help(chosen, words);
    arguments given;
    int status = parse_arguments(chosen, words, &given, &why) ? chosen->run(&given) : reject(&why);
    arguments_free(&given);
    return status;
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (same(argv[1], "--version")) {
        puts("rungs " RUNGS_VERSION);
        return EXIT_WELL;
    }
    bool wants_help = same(argv[1], "help") || same(argv[1], "--help") || same(argv[1], "-h");
    if (wants_help && argc == 2) {
        print_overview(stdout);
        return EXIT_WELL;
    }
    strings words = {0};
    for (int i = 2 + wants_help; i < argc; i++)
        strings_add(&words, argv[i]);
    int status = run_command(argv[1 + wants_help], &words, wants_help);
    strings_free(&words);
    return status;
}

/* Else the next file to be opened would take a closed stream's place, and be printed into. */
static void fill_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

int main(int argc, char **argv) {
    fill_closed_streams();
    /* A file-size limit then shows as a failed write, with a message. */
    signal(SIGXFSZ, SIG_IGN);
    failure why;
    int status = registrations_succeeded(&why) ? dispatch(argc, argv) : reject(&why);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != EXIT_BAD_INPUT) {
        complain("cannot write to standard output: %s", strerror(errno));
        return EXIT_BAD_INPUT;
    }
    return status;
}
