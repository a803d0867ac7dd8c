/* Included through core/element.h. */
typedef uint16_t elem;
#define ELEM_IS_FLOAT 0
