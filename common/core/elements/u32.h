/* Included through core/element.h. */
typedef uint32_t elem;
#define ELEM_IS_FLOAT 0
