set(helpers Draft.cpp PlanChecker.cpp RandomCode.cpp RandomProblem.cpp)
list(TRANSFORM helpers PREPEND ../Allocator/)
dlhybrid_add_unit_test(Optimum OptimumTest.cpp ${helpers} LINK DLHybridOptimum)
target_include_directories(OptimumTests PRIVATE ../Allocator ${PROJECT_SOURCE_DIR}/lib/Allocator)
