#include "tests/fuzz/seeds.h"

#include "support/alloc.h"

#define BYTES(literal) literal, sizeof(literal) - 1

/* Two pixels by two, with a 40-byte information header. */
#define BMP(offset, bits, compression)                                                             \
    "BM\0\0\0\0\0\0\0\0" offset "\0\0\0\x28\0\0\0\2\0\0\0\2\0\0\0\1\0" bits "\0" compression       \
    "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
#define TWO_COLOURS "\1\2\3\0\4\5\6\0"

const seed SEEDS[] = {
    {"npy", "npy",
     BYTES("\x93NUMPY\1\0\x35\0{'descr':'>i2','fortran_order':True,'shape':(2,2),}"
           "\n\n\0\1\0\2\0\3\0\4")},
    {"npy", "npy",
     BYTES("\x93NUMPY\2\0\x34\0\0\0{'descr':'<f2','fortran_order':False,'shape':(2,),}"
           "\n\0\x3c\0\x40")},
    {"npy", "npy",
     BYTES("\x93NUMPY\3\0\x32\0\0\0{'descr':'<f8','fortran_order':False,'shape':(),}"
           "\n\0\0\0\0\0\0\0\x40")},
    {"bmp", "bmp", BYTES(BMP("\x3e", "\1", "\0") TWO_COLOURS "\x80\0\0\0\x40\0\0\0")},
    {"bmp", "bmp", BYTES(BMP("\x3e", "\x08", "\1") TWO_COLOURS "\2\1\0\0\0\2\1\0\1\1\0\1")},
    {"bmp", "bmp", BYTES(BMP("\x3e", "\4", "\2") TWO_COLOURS "\2\x10\0\0\0\3\x01\0\0\1")},
    {"bmp", "bmp", BYTES(BMP("\x42", "\x10", "\3") "\0\xf8\0\0\xe0\7\0\0\x1f\0\0\0stuvwxyz")},
    {"bmp", "bmp", BYTES("BM\0\0\0\0\0\0\0\0\x1a\0\0\0\x0c\0\0\0\1\0\1\0\1\0\x18\0xyz\0")},
    {"pnm", "pnm", BYTES("P1\n# c\n3 2\n101 0 1 0\n")},
    {"pnm", "pnm", BYTES("P3 1 2 1000\n1 2 3 4 5 1000\n")},
    {"pnm", "pnm", BYTES("P4 9 1\n\xaa\x80")},
    {"pnm", "pnm", BYTES("P5\r\n2 2\r\n255\r\nabcd")},
    {"pnm", "pnm", BYTES("P6 1 1 65535\nabcdef")},
    {"table", "csv", BYTES("1\n-2.5e3\n\n18446744073709551616\nnan\n-inf\n0.1\n")},
    {"table", "csv",
     BYTES("\xef\xbb\xbfTitle,,\r\n\r\na,b,c\r\n\"x, \"\"y\"\"\",\"1,234.5\",z\r\nw, 7 ,\r\n")},
    {"table", "csv",
     BYTES("sep=;\na;b\n1.234;1 000,5\n\xe2\x88\x92"
           "3;4\n")},
    {"table", "csv", BYTES("# a b\n1 2\n-----\n3\t4\n")},
    {"table", "csv",
     BYTES("\xff\xfe"
           "a\0\t\0b\0\n\0"
           "1\0\t\0"
           "2\0\n\0")},
    {"table", "csv", BYTES("[3, 1,\n 7, 0]")},
    {"table", "csv", BYTES(",0,1\n0,5,6\n1,7,8\n")},
};

const size_t SEED_COUNT = COUNT_OF(SEEDS);
