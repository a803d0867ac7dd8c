/* Included through core/element.h. */
typedef float elem;
#define ELEM_IS_FLOAT 1
