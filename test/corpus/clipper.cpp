// Intersects, unites, offsets and simplifies polygons with Clipper.
#include "driver.h"
#include <clipper.hpp>

using namespace ClipperLib;

// A coarse grid gives horizontal edges and shared corners.
static Paths scatterPolygons(int Count, int Grid) {
  Paths Polygons(Count);
  for (Path &Polygon : Polygons) {
    int X = randomBelow(9000), Y = randomBelow(9000);
    for (int Left = 3 + randomBelow(pick(8, 14)); Left; --Left)
      Polygon.emplace_back((X + randomBelow(2000)) / Grid * Grid,
                           (Y + randomBelow(2000)) / Grid * Grid);
  }
  return Polygons;
}

static void addPolygons(const Paths &Polygons) {
  for (const Path &Polygon : Polygons) {
    addBytes(Polygon.data(), Polygon.size() * sizeof(IntPoint));
    addNumber(PointInPolygon({5000, 5000}, Polygon) + 2 * Orientation(Polygon));
  }
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  for (int Round = 0; Round < pick(90, 48); ++Round) {
    int Grid = Round % 3 ? 1 : 250;
    Clipper Engine;
    Engine.AddPaths(scatterPolygons(pick(50, 35), Grid), ptSubject, true);
    Engine.AddPaths(scatterPolygons(40, Grid), ptClip, true);
    PolyTree Tree;
    require(Engine.Execute(ClipType(Round % 4), Tree, Round % 5 ? pftNonZero : pftEvenOdd), "clip");
    Paths Result, Grown;
    PolyTreeToPaths(Tree, Result);
    addPolygons(Result);
    CleanPolygons(Result, 8);
    ClipperOffset Offset(2, 5);
    Offset.AddPaths(Result, JoinType(Round % 3), etClosedPolygon);
    Offset.Execute(Grown, Round % 2 ? 30 : -20);
    addPolygons(Grown);
  }
  return printChecksum();
}
