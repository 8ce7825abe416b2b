#include "Motion/StraightCode.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

struct Slot {
  MachineInstr *MI;
  /// Whether no fixed register passes from an earlier instruction to this one
  /// or a later one.
  bool BeginsUnit = true;
  bool IsPinned;
};

std::vector<Slot> findSlots(const MotionContext &Context,
                            MachineBasicBlock &MBB) {
  std::vector<Slot> Slots;
  SmallDenseMap<MCRegUnit, size_t, 16> LastWrite;
  auto Read = [&](MCRegister Reg) {
    if (Context.MRI.isReserved(Reg))
      return;
    for (MCRegUnit Unit : Context.TRI.regunits(Reg))
      if (auto Write = LastWrite.find(Unit); Write == LastWrite.end())
        Slots.back().IsPinned = true;
      else
        for (Slot &Later : drop_begin(
                 Slots, std::exchange(Write->second, Slots.size() - 1) + 1))
          Later.BeginsUnit = false;
  };
  for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
    Slots.push_back({&MI, true, Context.isBarrier(MI)});
    for (const MachineOperand &MO : MI.all_uses())
      if (MO.getReg().isPhysical() && MO.readsReg())
        Read(MO.getReg());
    for (const MachineOperand &Def : MI.all_defs())
      if (Def.getReg().isPhysical())
        for (MCRegUnit Unit : Context.TRI.regunits(Def.getReg()))
          LastWrite[Unit] = Slots.size() - 1;
  }
  for (const MachineBasicBlock *Next : MBB.successors())
    if (!Next->isEHPad())
      for (const auto &LiveIn : Next->liveins())
        Read(LiveIn.PhysReg);
  return Slots;
}

} // namespace

std::vector<StraightCode> StraightCode::findAll(const MotionContext &Context,
                                                MachineBasicBlock &MBB) {
  std::vector<StraightCode> All(1);
  MachineInstr *Begin = nullptr;
  bool IsPinned = false;
  for (const Slot &Each : findSlots(Context, MBB)) {
    if (Each.BeginsUnit) {
      if (Begin && !IsPinned)
        All.back().Units.push_back({Begin, Each.MI});
      else if (!All.back().Units.empty())
        All.emplace_back();
      Begin = Each.MI;
      IsPinned = false;
    }
    IsPinned |= Each.IsPinned;
  }
  return All;
}

void StraightCode::order(unsigned First, unsigned Second) {
  if (First != None && First != Second)
    Units[Second].Before.push_back(First);
}

void StraightCode::orderRegisters(const MotionContext &Context) {
  DenseMap<Register, unsigned> Current;
  auto AddValue = [&](Register Reg, unsigned Writer) {
    Current[Reg] = Values.size();
    Values.push_back({Context.classOf(Reg).Bank, Context.widthOf(Reg),
                      Context.isConstant(Reg), Writer});
  };
  for (auto [Id, Each] : enumerate(Units))
    for (MachineInstr &MI : instructionsWithoutDebug(Each.Begin, Each.End)) {
      for (Register Input : inputsOf(MI)) {
        if (!Current.contains(Input))
          AddValue(Input, None);
        Value &Read = Values[Current[Input]];
        order(Read.Writer, Id);
        if (Read.Writer != Id && !is_contained(Each.Reads, Current[Input])) {
          Each.Reads.push_back(Current[Input]);
          Read.Readers.push_back(Id);
        }
      }
      int Fixed = 0;
      for (const MachineOperand &Def : MI.all_defs()) {
        Register Reg = Def.getReg();
        if (!Reg.isVirtual()) {
          Fixed += Reg && Context.TRI.isInAllocatableClass(Reg) &&
                   !Context.MRI.isReserved(Reg);
          continue;
        }
        if (auto Old = Current.find(Reg); Old != Current.end()) {
          order(Values[Old->second].Writer, Id);
          for (unsigned Reader : Values[Old->second].Readers)
            order(Reader, Id);
        }
        Each.Writes.push_back(Values.size());
        AddValue(Reg, Id);
      }
      Each.Scratch = std::max(Each.Scratch, Fixed);
      if (!MI.isTransient()) {
        ++Each.Instructions;
        Each.Cycles += MI.mayLoad() && MI.getOperand(0).isReg() &&
                               MI.getOperand(0).isTied()
                           ? 1
                           : Context.Timing.computeInstrLatency(&MI);
      }
    }
  SlotIndex End = Context.indexOf(*Units.back().End);
  for (auto [Reg, Last] : Current)
    Values[Last].LivesOn = Context.LIS.getInterval(Reg).liveAt(End);
}

// Stores keep their order, so a load needs only the nearest that it conflicts
// with, on either side.
void StraightCode::orderMemory(const MotionContext &Context) {
  constexpr unsigned MostQueries = 32;
  using Access = std::pair<unsigned, const MachineInstr *>;
  std::vector<Access> Stores;
  std::vector<std::pair<Access, size_t>> Loads;
  for (auto [Id, Each] : enumerate(Units))
    for (MachineInstr &MI : instructionsWithoutDebug(Each.Begin, Each.End))
      if (MI.mayStore()) {
        order(Stores.empty() ? None : Stores.back().first, Id);
        Stores.emplace_back(Id, &MI);
      } else if (MI.mayLoad()) {
        Loads.push_back({{Id, &MI}, Stores.size()});
      }
  for (auto &[Load, StoresBefore] : Loads) {
    auto FindNearest = [&, MI = Load.second](const auto &Range) {
      unsigned Queries = 0;
      for (auto [Id, Store] : Range)
        if (++Queries > MostQueries || Context.conflicts(*MI, *Store))
          return Id;
      return None;
    };
    order(FindNearest(reverse(ArrayRef(Stores).take_front(StoresBefore))),
          Load.first);
    if (unsigned Next = FindNearest(ArrayRef(Stores).drop_front(StoresBefore));
        Next != None)
      order(Load.first, Next);
  }
}

void StraightCode::analyze(const MotionContext &Context) {
  orderRegisters(Context);
  orderMemory(Context);
  for (auto [Id, Each] : enumerate(Units)) {
    sort(Each.Before);
    Each.Before.erase(unique(Each.Before), Each.Before.end());
    for (unsigned Earlier : Each.Before)
      Units[Earlier].After.push_back(Id);
  }
}
