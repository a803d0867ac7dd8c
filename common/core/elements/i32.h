/* Included through core/element.h. */
typedef int32_t elem;
#define ELEM_IS_FLOAT 0
#define ELEM_IS_SIGNED 1
#define ELEM_BITS 32
