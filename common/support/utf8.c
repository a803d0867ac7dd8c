#include "support/utf8.h"

utf8_character utf8_read(const char *at, size_t available) {
    static const uint32_t least_of_length[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const utf8_character malformed = {0};
    unsigned char lead = (unsigned char)*at;
    if (lead < 0x80)
        return (utf8_character){1, lead};
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (lead < 0xc0 || lead >= 0xf8 || length > available)
        return malformed;
    uint32_t code = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!utf8_continues(at[i]))
            return malformed;
        code = code << 6 | ((unsigned char)at[i] & 0x3fU);
    }
    bool overlong = code < least_of_length[length], surrogate = code >= 0xd800 && code < 0xe000;
    return overlong || surrogate || code > 0x10ffff ? malformed : (utf8_character){length, code};
}
