/* Included through core/element.h. */
typedef int64_t elem;
#define ELEM_IS_FLOAT 0
