/* Included through core/element.h. */
typedef double elem;
#define ELEM_IS_FLOAT 1
#define ELEM_IS_SIGNED 1
#define ELEM_BITS 64
