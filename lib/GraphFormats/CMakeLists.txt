dlhybrid_add_library(GraphFormats Csv.cpp DataSet.cpp Dimacs.cpp Drawing.cpp
  EdgeList.cpp Graph6.cpp GraphText.cpp Reading.cpp
  LINK DLHybridGraph DLHybridSupport)
