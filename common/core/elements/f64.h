/* Included through core/element.h. */
typedef double elem;
#define ELEM_IS_FLOAT 1
