#ifndef DLHYBRID_TRAINING_TEACHER_H
#define DLHYBRID_TRAINING_TEACHER_H

namespace dlhybrid {

/// What a new network imitates before it learns from trials.
enum class Teacher { Heuristic, Search, None };

} // namespace dlhybrid

#endif
