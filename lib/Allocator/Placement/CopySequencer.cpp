#include "Placement/CopySequencer.h"
#include "Pieces/SpillBans.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

bool CopySequencer::overwrites(const Move &Writer, const Move &Reader) const {
  const ClassColors &Written = Graph.classColorsOf(Writer.Value);
  const ClassColors &Read = Graph.classColorsOf(Reader.Value);
  return &Writer != &Reader && Written.Class->Bank == Read.Class->Bank &&
         (Written.lanesOf(Writer.To) & Read.lanesOf(Reader.From));
}

bool CopySequencer::blocksAnother(const Move &Reader) const {
  return llvm::any_of(
      Copies, [&](const Move &Writer) { return overwrites(Writer, Reader); });
}

bool CopySequencer::emitReadyCopy() {
  auto *Ready = llvm::find_if(Copies, [&](const Move &Writer) {
    return llvm::none_of(
        Copies, [&](const Move &Reader) { return overwrites(Writer, Reader); });
  });
  if (Ready == Copies.end())
    return false;
  Out.push_back(*Ready);
  Copies.erase(Ready);
  return true;
}

/// Registers that hold nothing on either side of the copies, and need no save.
ColorMask CopySequencer::scratchColors(const Move &Parked) {
  if (!Fixed)
    Fixed.emplace(Graph.Input, Graph.Frame);
  const ClassColors &Colors = Graph.classColorsOf(Parked.Value);
  unsigned BankIndex = Colors.Class->Bank;
  Point At = readPoint(Parked.Before);
  LaneMask Taken = State.busyLanes(BankIndex, Span{At - 1, At + 1}) |
                   Fixed->lanesAt(BankIndex, At) |
                   State.unsavedLanes(BankIndex);
  for (const Move &Each : Copies)
    if (const ClassColors &Other = Graph.classColorsOf(Each.Value);
        Other.Class->Bank == BankIndex)
      Taken |= Other.lanesOf(Each.From);
  return Colors.Colors & ~Colors.colorsTouching(Taken);
}

bool CopySequencer::parkInRegister() {
  for (Pending &Each : Copies)
    if (ColorMask Free = blocksAnother(Each) ? scratchColors(Each) : 0) {
      Out.push_back({Each.Before, Each.Value, Each.From, *BitsOf(Free)});
      Each.From = *BitsOf(Free);
      Surcharge += static_cast<Cost>(Each.Joint->Copy);
      return true;
    }
  return false;
}

bool CopySequencer::parkInMemory() {
  SpillBans Bans(Graph.Input);
  Pending *Parked = nullptr;
  for (Pending &Each : Copies)
    if (blocksAnother(Each) &&
        !Bans.bansMove(Graph.Input.Values[Each.Value], Each.Before) &&
        (!Parked || Each.surchargeOfMemory() < Parked->surchargeOfMemory()))
      Parked = &Each;
  if (!Parked)
    return false;
  Surcharge += Parked->surchargeOfMemory();
  if (!Parked->IsStored)
    Out.push_back({Parked->Before, Parked->Value, Parked->From, InMemory});
  Reloads.push_back({Parked->Before, Parked->Value, InMemory, Parked->To});
  Copies.erase(Parked);
  return true;
}

bool CopySequencer::flush() {
  while (!Copies.empty())
    if (!emitReadyCopy() && !parkInRegister() && !parkInMemory())
      return false;
  llvm::append_range(Out, Reloads);
  Reloads.clear();
  return true;
}
