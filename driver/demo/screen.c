#include "driver/demo/screen.h"

#include <math.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "driver/cli/wrap.h"
#include "plots/label.h"

enum { FRAMES = 12, FRAME_MILLISECONDS = 25, EIGHTHS = 8 };

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

screen open_screen(void) {
    const char *locale = *variable("LC_ALL")     ? variable("LC_ALL")
                         : *variable("LC_CTYPE") ? variable("LC_CTYPE")
                                                 : variable("LANG");
    screen out = {isatty(STDOUT_FILENO) && !same(variable("TERM"), "dumb"),
                  .columns = SCREEN_COLUMNS};
    out.coloured = out.is_terminal && !*variable("NO_COLOR");
    out.unicode = out.is_terminal && (strcasestr(locale, "utf-8") || strcasestr(locale, "utf8"));
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > out.columns)
        out.columns = size.ws_col;
    return out;
}

void use_ink(const screen *out, ink colour) {
    static const char *const codes[] = {
        [INK_PLAIN] = "0",  [INK_BOLD] = "1",       [INK_FAINT] = "2", [INK_GOOD] = "1;32",
        [INK_BAD] = "1;31", [INK_WARNING] = "1;33", [INK_BAR] = "36"};
    if (out->coloured)
        printf("\033[%sm", codes[colour]);
}

void print_inked(const screen *out, ink colour, const char *format, ...) {
    va_list values;
    va_start(values, format);
    use_ink(out, colour);
    vprintf(format, values);
    use_ink(out, INK_PLAIN);
    va_end(values);
}

void print_prose(const screen *out, ink colour, const char *heading, int indent,
                 const char *prose) {
    text printable = {0};
    text_add_printable(&printable, prose);
    use_ink(out, colour);
    print_wrapped(stdout, heading, indent, text_string(&printable));
    use_ink(out, INK_PLAIN);
    text_free(&printable);
}

void print_bar(const screen *out, int width, double share) {
    static const char *const parts[] = {"\u258f", "\u258e", "\u258d", "\u258c",
                                        "\u258b", "\u258a", "\u2589", "\u2588"};
    int steps = out->unicode ? EIGHTHS : 1;
    /* However slow, a rung that ran shows something. */
    long left = share > 0 ? lround(fmax(1, fmin(share, 1) * width * steps)) : 0;
    use_ink(out, INK_BAR);
    for (; left > 0; left -= steps, width--)
        fputs(out->unicode ? parts[(left < steps ? left : steps) - 1] : "#", stdout);
    use_ink(out, INK_PLAIN);
    use_ink(out, INK_FAINT);
    for (; width > 0; width--)
        fputs(out->unicode ? "\u00b7" : ".", stdout);
    use_ink(out, INK_PLAIN);
    fputs(share > 1.005 ? ">" : "|", stdout);
}

void grow_bar(const screen *out, int indent, int width, double share) {
    for (int frame = 1; out->is_terminal && frame < FRAMES; frame++) {
        printf("%*s", indent, "");
        print_bar(out, width, fmin(share, 1) * frame / FRAMES);
        putchar('\r');
        fflush(stdout);
        poll(NULL, 0, FRAME_MILLISECONDS);
    }
    printf("%*s", indent, "");
    print_bar(out, width, share);
}

void show_status(const screen *out, const char *status) {
    if (out->is_terminal) {
        fputs("\r\033[K", stdout);
        print_inked(out, INK_FAINT, "%s", status);
        putchar('\r');
    }
    fflush(stdout);
}

static bool wait_for_line(void) {
    char first = '\n', next;
    if (read(STDIN_FILENO, &first, 1) == 1)
        for (next = first; next != '\n' && read(STDIN_FILENO, &next, 1) == 1;)
            continue;
    return first != 'q';
}

bool wait_for_key(const screen *out) {
    struct termios usual;
    fflush(stdout);
    if (tcgetattr(STDIN_FILENO, &usual) != 0)
        return wait_for_line();
    /* Ctrl-C arrives as a key, so that the terminal is always put back. */
    struct termios raw = usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    show_status(out, "  any key for the next rung, q to stop");
    /* An arrow key or a presenter's clicker sends several bytes. */
    char key[8] = "q";
    ssize_t length = read(STDIN_FILENO, key, sizeof key);
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    show_status(out, "");
    return length > 0 && key[0] != 'q' && key[0] != (char)usual.c_cc[VINTR];
}
