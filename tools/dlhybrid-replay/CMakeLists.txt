dlhybrid_add_tool(dlhybrid-replay Main.cpp
  LINK DLHybridReplay DLHybridGraphFormats DLHybridModel)
