#include "plots/draw/template.h"

#include <stdlib.h>
#include <string.h>

#include "plots/label.h"
#include "support/alloc.h"

text *blank(blanks *list, const char *name) {
    long index = strings_find(&list->names, name);
    if (index >= 0)
        return &list->values[index];
    size_t count = list->names.count;
    APPEND(list->values, count, (text){0});
    strings_add(&list->names, name);
    return &list->values[count - 1];
}

void fill_template(text *out, const char *template, blanks *list) {
    for (const char *open, *close; (open = strstr(template, "{{")) && (close = strstr(open, "}}"));
         template = close + 2) {
        text_add_bytes(out, template, (size_t)(open - template));
        char *name = must_format("%.*s", (int)(close - open - 2), open + 2);
        text_add(out, text_string(blank(list, name)));
        free(name);
    }
    text_add(out, template);
    for (size_t i = 0; i < list->names.count; i++)
        text_free(&list->values[i]);
    free(list->values);
    strings_free(&list->names);
    *list = (blanks){0};
}

void add_quoted(text *out, const char *string) {
    text printable = {0};
    text_add_printable(&printable, string);
    text_add(out, "\"");
    /* Backticks run commands and @ expands macros before gnuplot looks at quotes; the others could
     * end the string or the block around it. */
    for (const char *c = text_string(&printable); *c; c++) {
        if (strchr("`@\"'\\{}#", *c))
            text_addf(out, "\\%03o", *c);
        else
            text_add_bytes(out, c, 1);
    }
    text_add(out, "\"");
    text_free(&printable);
}
