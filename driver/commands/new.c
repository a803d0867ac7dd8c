#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "driver/bundle.h"
#include "driver/cli/command.h"
#include "driver/lab/scaffold.h"
#include "driver/plugin/build.h"
#include "driver/plugin/load.h"
#include "driver/plugin/vet.h"
#include "driver/variants/headers.h"
#include "model/registry.h"
#include "support/alloc.h"
#include "support/files.h"

#define EXAMPLE_PROBLEM "saxpy"
#define EXAMPLE_OPERATOR "examples/operators/recurrence.h"

/* "gpu/mine" for work/mine.cu, and "gpu/my-naive" where the ladder has a gpu/naive. */
static char *rung_name_for(const problem *task, const char *path, const char *extension) {
    const char *file = basename(path), *side_name = same(extension, ".cu") ? "gpu" : "cpu";
    char *stem = must_format("%.*s", (int)(extension - file), file);
    for (char *c = stem; *(c += strspn(c, RUNG_NAME_CHARACTERS));)
        *c = '-';
    char *name = must_format("%s/%s", side_name, *stem ? stem : "mine");
    bool taken = same(stem, "ceiling");
    ladder all = ladder_of(task);
    for (size_t i = 0; i < all.count; i++)
        taken |= same(all.entries[i].rung->name, name);
    if (taken) {
        free(name);
        name = must_format("%s/my-%s", side_name, stem);
    }
    free(all.entries);
    free(stem);
    return name;
}

static bool add_starter(text *out, const problem *task, const char *extension, const char *name,
                        failure *why) {
    static const char field[] = ".name = \"";
    char *starter_path = must_format("suites/%s/starter%s", task->name, extension);
    const char *starter = bundled(starter_path);
    free(starter_path);
    if (!starter)
        return fail(why, "%s has no %s starter", task->name, extension);
    const char *old_name = strstr(starter, field) + strlen(field);
    text_addf(out, "%.*s%s%s", (int)(old_name - starter), starter, name, strchr(old_name, '"'));
    return true;
}

static bool create_file(const char *path, const text *contents, failure *why) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return errno == EEXIST ? fail(why, "%s exists already, and is left as it is", path)
                               : fail(why, "cannot write %s: %s", path, strerror(errno));
    bool written = write_all(descriptor, contents->chars, contents->length);
    if (close(descriptor) == 0 && written)
        return true;
    describe_failure(why, "cannot write %s: %s", path, strerror(errno));
    unlink(path);
    return false;
}

/* Frees `source`. `taken_by` is how later commands take the file. */
static bool hand_over(const char *path, text *source, const char *holds, const char *taken_by,
                      failure *why) {
    text quoted = {0};
    text_add_shell_word(&quoted, path);
    bool ok = create_file(path, source, why);
    if (ok)
        printf("%s holds %s. Edit it, then:\n  rungs check %s %s\n  rungs run %s %s\n", path, holds,
               taken_by, quoted.chars, taken_by, quoted.chars);
    text_free(source);
    text_free(&quoted);
    return ok;
}

/* Null unless it is .c or .cu. */
static const char *starter_extension(const char *path, failure *why) {
    const char *extension = strrchr(basename(path), '.');
    if (extension && (same(extension, ".c") || same(extension, ".cu")))
        return extension;
    describe_failure(why, "%s must end in .cu for a GPU rung, or .c for a CPU rung", path);
    return NULL;
}

static bool write_rung(const problem *task, const char *path, failure *why) {
    const char *extension = starter_extension(path, why);
    if (!extension)
        return false;
    char *name = rung_name_for(task, path, extension);
    char *holds = must_format("the %s rung %s", task->name, name);
    text source = {0};
    bool ok = add_starter(&source, task, extension, name, why) &&
              hand_over(path, &source, holds, "--plugin", why);
    free(holds);
    free(name);
    return ok;
}

/* An example, with the user's file in place of its own path in the opening comment. */
static text example_as(const char *example, const char *path) {
    text source = {0};
    const char *file = basename(path);
    text_add(&source, bundled(example));
    text_replace(&source, example, file[strspn(file, RUNG_NAME_CHARACTERS)] ? "FILE" : file);
    return source;
}

static bool write_problem(const char *name, const char *path, failure *why) {
    const char *extension = starter_extension(path, why);
    failure unused;
    if (!extension)
        return false;
    if (!is_plain_name(name))
        return fail(why, "the problem's name '%s' must be lower-case letters, digits and dashes",
                    name);
    if (problem_named(name, &unused))
        return fail(why, "%s is a problem already; for a rung of it: rungs new %s FILE", name,
                    name);
    char *example = must_format("examples/" EXAMPLE_PROBLEM "%s", extension);
    char *quoted = must_format("\"%s\"", name), *type = must_format("%s_args", name);
    char *holds = must_format("the problem %s, with one rung", name);
    for (char *dash = type; (dash = strchr(dash, '-'));)
        *dash = '_';
    text source = example_as(example, path);
    text_replace(&source, "\"" EXAMPLE_PROBLEM "\"", quoted);
    text_replace(&source, EXAMPLE_PROBLEM "_args", type);
    bool ok = hand_over(path, &source, holds, "--plugin", why);
    free(example);
    free(quoted);
    free(type);
    free(holds);
    return ok;
}

static bool write_operator(const char *path, failure *why) {
    if (!names_header(path))
        return fail(why, "%s must end in .h, since an operator is a header", path);
    text source = example_as(EXAMPLE_OPERATOR, path);
    return hand_over(path, &source, "an operator", "--op", why);
}

/* On a user's own problem, students hand in edited copies of its file. */
static bool write_new_lab(const arguments *given, const char *folder, failure *why) {
    const char *plugin = argument(given, "plugin"), *file = argument(given, "file");
    const problem *task =
        load_plugins_named(&given->words, why) ? problem_named(argument(given, "lab"), why) : NULL;
    if (!task)
        return false;
    char *usual = plugin ? must_strdup(basename(plugin)) : must_format("%s.c", task->name);
    file = file ? file : usual;
    const char *extension = starter_extension(file, why);
    text starter = {0};
    bool ok = extension && (!plugin || ends_with(plugin, extension) ||
                            fail(why, "--file must end as %s does, which is its starter", plugin));
    ok = ok && (plugin ? read_file(plugin, &starter, why)
                       : add_starter(&starter, task, extension,
                                     same(extension, ".cu") ? "gpu/mine" : "cpu/mine", why));
    ok = ok && write_lab(task, folder, file, &starter, plugin != NULL, why);
    text_free(&starter);
    free(usual);
    return ok;
}

static bool write_wanted(const arguments *given, failure *why) {
    const char *new_problem = argument(given, "problem"), *header = argument(given, "operator");
    char *const *operands = given->operands.items;
    size_t count = given->operands.count;
    if (argument(given, "lab"))
        return count == 1 && !first_option_outside(given, "lab,file,plugin,headers")
                   ? write_new_lab(given, operands[0], why)
                   : fail(why, "write: rungs new --lab PROBLEM DIR");
    if (argument(given, "file") || argument(given, "plugin"))
        return fail(why, "--file and --plugin are for --lab");
    if (argument(given, "handout"))
        return count == 1 && !first_option_outside(given, "handout,headers")
                   ? write_handout(argument(given, "handout"), operands[0], why)
                   : fail(why, "write: rungs new --handout LAB DIR");
    if (header)
        return count || new_problem ? fail(why, "write: rungs new --operator FILE.h")
                                    : write_operator(header, why);
    if (new_problem)
        return count == 1 ? write_problem(new_problem, operands[0], why)
                          : fail(why, "write: rungs new --problem NAME FILE.c, or FILE.cu");
    if (count != 2)
        return (!count && argument(given, "headers")) ||
               fail(why, "new takes a problem and a file, as in: rungs new scan mine.cu");
    const problem *task = problem_named(operands[0], why);
    return task && write_rung(task, operands[1], why);
}

static int execute(const arguments *given) {
    const char *headers = argument(given, "headers");
    failure why;
    bool ok = (!headers || write_plugin_headers(headers, &why)) && write_wanted(given, &why);
    return ok ? EXIT_WELL : reject(&why);
}

static const command new_command = {
    .name = "new",
    .order = 100,
    .usage = "PROBLEM FILE | --problem NAME FILE | --operator FILE.h | --lab PROBLEM DIR",
    .summary = "write a small working rung, problem, operator or lab to start from",
    .details = "FILE ends in .cu for the GPU, or .c for the CPU. A rung is named after its file.\n"
               "An existing file is never overwritten.\n",
    .examples = "  rungs new scan mine.cu && rungs run --plugin mine.cu\n"
                "  rungs new histogram mine.c\n"
                "  rungs new --problem axpy axpy.cu && rungs run --plugin axpy.cu\n"
                "  rungs new --operator mine.h && rungs run --op mine.h\n"
                "  rungs new --lab scan lab3 --file scan.cu && rungs new --handout lab3 public\n"
                "  rungs new --headers include\n",
    .options =
        (const option[]){
            {"problem", "NAME", "write a whole problem of that name, for --plugin"},
            {"operator", "FILE", "write an operator for scan and reduce, for --op"},
            {"lab", "PROBLEM", "write an assignment into a folder, for grade --lab"},
            {"file", "NAME", "the file that a lab's students hand in (default PROBLEM.c)"},
            {"plugin", "FILE", "a lab's problem, where it is one of your own"},
            {"handout", "LAB", "copy a lab into a folder, without its hidden groups"},
            {"headers", "DIR",
             "write the plugin headers there, for an editor or a "
             "build of your own"},
            {0}},
    .run = execute,
};
REGISTER_COMMAND(new_command)
