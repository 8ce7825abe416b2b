if(DLHYBRID_WITH_TORCH)
  dlhybrid_add_library(Training
    Checkpoint.cpp Dumps.cpp Experience.cpp MutationPractice.cpp Overhead.cpp
    Trainer.cpp FrequencyTrainer.cpp ProfiledProgram.cpp
    LINK DLHybridAllocator DLHybridFrequency DLHybridTorch)
endif()
