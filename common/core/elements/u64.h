/* Included through core/element.h. */
typedef uint64_t elem;
#define ELEM_IS_FLOAT 0
