/* Included through core/element.h. */
typedef int32_t elem;
#define ELEM_IS_FLOAT 0
