#include "driver/variants/headers.h"

#include <dlfcn.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "driver/process/child.h"
#include "driver/process/confine.h"
#include "driver/variants/workshop.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/hash.h"

enum { VETTING_SECONDS = 20 };

typedef struct known_header {
    char *path, *full_path;
    char variant[32];
    const void *facts;
} known_header;

static known_header *known;
static size_t known_count;

bool names_header(const char *value) {
    return has_extension(value, "h cuh hpp ");
}

const char *header_of_variant(const char *variant) {
    for (size_t i = 0; i < known_count; i++)
        if (same(known[i].variant, variant))
            return known[i].path;
    return NULL;
}

typedef struct vetting {
    const rungs_header_kind *kind;
    const char *library;
    failure *refusal; /* in shared memory */
} vetting;

static const void *load_facts(const char *library, failure *why) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    const void *facts = handle ? dlsym(handle, "rungs_variant_facts") : NULL;
    if (!facts)
        describe_failure(why, "it cannot be loaded: %s", dlerror());
    return facts;
}

static void vet(void *context) {
    const vetting *self = context;
    const void *facts = load_facts(self->library, self->refusal);
    if (facts && !self->kind->vet(facts))
        *self->refusal = *latest_refusal();
}

static bool passes_vetting(const rungs_header_kind *kind, const char *library, failure *why) {
    vetting self = {kind, library, must_share(sizeof(failure))};
    confined run = confine(vet, &self, VETTING_SECONDS, NULL);
    *why = *self.refusal;
    munmap(self.refusal, sizeof(failure));
    if (run.end == CONFINED_TIMED_OUT)
        return fail(why, "trying it on a few elements took more than %d s", VETTING_SECONDS);
    if (run.end == CONFINED_ENDED)
        return fail(why, "tried on a few elements, it %s", describe_ending(run.wait_status).chars);
    return !why->message[0];
}

/* The name covers the preprocessor's output too, so that it changes with any included file. */
static bool name_variant(known_header *header, const char *preprocessed, failure *why) {
    text contents = {0};
    bool ok = read_file(header->path, &contents, why) && read_file(preprocessed, &contents, why);
    snprintf(header->variant, sizeof header->variant, "header-%016" PRIx64,
             hash_more(FIRST_HASH, text_string(&contents), contents.length));
    text_free(&contents);
    return ok;
}

static bool describe_header(known_header *header, const rungs_header_kind *kind, const char *folder,
                            failure *why) {
    variant_source variant = {"header", .users_header = header->path};
    static const char *const actions[] = {"-shared -Wl,-Bsymbolic -o", "-E -P -o"};
    char *outputs[] = {must_format("%s/facts.so", folder), must_format("%s/facts.i", folder)};
    compiler_run runs[2];
    bool ok = true;
    for (int i = 0; i < 2; i++) {
        runs[i] = begin_variant_command(LANGUAGE_C);
        ok = aim_at_variant(&runs[i], folder, variant, kind->describer, why) && ok;
        add_words(&runs[i].words, actions[i]);
        strings_add(&runs[i].words, outputs[i]);
    }
    const compiler_run *failed = ok ? run_compilers(runs, 2, folder, WORKSHOP_SECONDS) : NULL;
    show_messages(failed ? failed : runs, folder, variant);
    ok = ok && (!failed || fail(why, "%s%s", failed->why.message,
                                failed->end == COMPILER_COMPLAINED ? " as C" : ""));
    ok = ok && name_variant(header, outputs[1], why) && passes_vetting(kind, outputs[0], why) &&
         (header->facts = load_facts(outputs[0], why));
    compiler_runs_free(runs, 2);
    free(outputs[0]);
    free(outputs[1]);
    return ok;
}

static const known_header *find_header(const rungs_header_kind *kind, const char *path,
                                       failure *why) {
    known_header fresh = {must_strdup(path), realpath(path, NULL)};
    const known_header *found = NULL;
    bool ok = fresh.full_path || fail(why, "%s", strerror(errno));
    for (const known_header *one = known; ok && !found && one < known + known_count; one++)
        if (same(one->full_path, fresh.full_path))
            found = one;
        else if (same(basename(one->path), basename(path)))
            ok = fail(why, "results know a header by its name, and %s has the same", one->path);
    char *folder = ok && !found ? open_workshop(why) : NULL;
    bool is_new = folder && describe_header(&fresh, kind, folder, why);
    close_workshop(folder);
    if (is_new) {
        APPEND(known, known_count, fresh);
        return &known[known_count - 1];
    }
    free(fresh.path);
    free(fresh.full_path);
    return found;
}

bool attach_header(bench_case *job, const parameter *declared, const char *path, failure *why) {
    if (strlen(basename(path)) >= sizeof job->parameters[0])
        return fail(why, "--%s %s: the file's name is too long", declared->name, path);
    const known_header *header = find_header(declared->header, path, why);
    if (!header)
        return fail(why, "--%s %s: %s", declared->name, path, why->message);
    snprintf(job->variant, sizeof job->variant, "%s", header->variant);
    job->variant_facts = header->facts;
    rungs_set_parameter(job, declared->name, "%s", basename(header->path));
    return true;
}
