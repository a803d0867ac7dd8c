#include "lessons/lesson.h"
#include "support/alloc.h"

static const course **courses;
static size_t course_count;

void course_register(const course *entry) {
    APPEND(courses, course_count, entry);
}

const course *course_for(const char *problem) {
    for (size_t i = 0; i < course_count; i++)
        if (same(courses[i]->problem, problem))
            return courses[i];
    return NULL;
}
