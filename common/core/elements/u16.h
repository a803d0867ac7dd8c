/* Included through core/element.h. */
typedef uint16_t elem;
#define ELEM_IS_FLOAT 0
#define ELEM_IS_SIGNED 0
#define ELEM_BITS 16
