/* Included through core/element.h. */
typedef uint8_t elem;
#define ELEM_IS_FLOAT 0
