set(helpers Draft.cpp PlanChecker.cpp RandomCode.cpp RandomProblem.cpp)
dlhybrid_add_unit_test(Allocator ${helpers}
  AssignmentTest.cpp
  BudgetTest.cpp CorrectionTest.cpp CostTest.cpp DriverTest.cpp FrameCutTest.cpp
  KnownPlanTest.cpp
  PlanCheckerTest.cpp ProblemFileTest.cpp PropertyTest.cpp RegisterSwapTest.cpp
  SplitterTest.cpp TextFormTest.cpp TractsTest.cpp VerifyTest.cpp
  SHARDS 4 LINK DLHybridAllocator DLHybridModel)
target_include_directories(AllocatorTests PRIVATE ${PROJECT_SOURCE_DIR}/lib/Allocator)
# The tests spend most of their time in these.
set_source_files_properties(${helpers} PROPERTIES COMPILE_OPTIONS -O1)
