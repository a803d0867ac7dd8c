#include "driver/cli/wrap.h"

#include <stdbool.h>
#include <string.h>

enum { COLUMNS = 80 };

void print_wrapped(FILE *out, const char *label, int indent, const char *prose) {
    int column = fprintf(out, "%s", label);
    bool line_is_full = column > 0 && column >= indent;
    for (const char *word = prose + strspn(prose, " "); *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (line_is_full || (column > indent && column + 1 + length > COLUMNS)) {
            fputc('\n', out);
            column = 0;
            line_is_full = false;
        }
        column += fprintf(out, "%*s%.*s", column > indent ? 1 : indent - column, "", length, word);
        word += length;
    }
    fputc('\n', out);
}
