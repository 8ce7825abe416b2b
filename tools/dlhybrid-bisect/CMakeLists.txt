dlhybrid_add_tool(dlhybrid-bisect Main.cpp Trial.cpp)
