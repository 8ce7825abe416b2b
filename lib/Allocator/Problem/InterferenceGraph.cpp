#include "dlhybrid/Allocator/InterferenceGraph.h"

using namespace dlhybrid;

static bool interfere(const Problem &Input, const Value &A, const Value &B) {
  if (Input.Classes[A.Class].Bank != Input.Classes[B.Class].Bank)
    return false;
  for (uint32_t InA = A.FirstSegment, InB = B.FirstSegment;
       InA < A.EndSegment && InB < B.EndSegment;) {
    if (Input.Segments[InA].End <= Input.Segments[InB].Begin)
      ++InA;
    else if (Input.Segments[InB].End <= Input.Segments[InA].Begin)
      ++InB;
    else
      return true;
  }
  return false;
}

// Values are sorted by where they begin, so the scan can stop early.
template <typename Visitor>
static void forEachEdge(const Problem &Input, uint32_t MaxDistance,
                        Visitor Visit) {
  for (ValueId First = 0; First < Input.Values.size(); ++First) {
    const Value &Earlier = Input.Values[First];
    Point End = Input.Segments[Earlier.EndSegment - 1].End;
    for (ValueId Second = First + 1;
         Second < Input.Values.size() && Second - First <= MaxDistance &&
         Input.Segments[Input.Values[Second].FirstSegment].Begin < End;
         ++Second)
      if (interfere(Input, Earlier, Input.Values[Second]))
        Visit(First, Second);
  }
}

uint64_t dlhybrid::countInterferences(const Problem &Input) {
  uint64_t Count = 0;
  forEachEdge(Input, NoId, [&](ValueId, ValueId) { ++Count; });
  return Count;
}

Graph dlhybrid::buildInterferenceGraph(const Problem &Input,
                                       uint32_t MaxDistance) {
  std::vector<Graph::Edge> Edges;
  forEachEdge(Input, MaxDistance, [&](ValueId First, ValueId Second) {
    Edges.push_back({First, Second});
  });
  return Graph(Input.Values.size(), Edges);
}
