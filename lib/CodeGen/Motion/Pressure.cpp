#include "Motion/Pressure.h"

#include "llvm/ADT/MapVector.h"

#include <numeric>

using namespace dlhybrid;
using namespace llvm;

Pressure::Pressure(const MotionContext &Context, unsigned Instructions,
                   float LeastGain)
    : Context(Context), Zero(Context.LIS.getSlotIndexes()->getZeroIndex()),
      Instructions(Instructions) {
  unsigned Entries =
      entryNumber(Zero, Context.LIS.getMBBEndIdx(&Context.MF.back())) + 1;
  // First the change at each instruction, then the lanes that are live after
  // it.
  SmallMapVector<const RegisterFile::BankInfo *, std::vector<int>, 2> Live;
  for (unsigned Index : seq(Context.MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (Context.MRI.def_empty(Reg) || !Context.classOf(Reg).Colors ||
        Context.isConstant(Reg))
      continue;
    std::vector<int> &Lanes = Live[Context.classOf(Reg).Bank];
    Lanes.resize(Entries);
    int Width = Context.widthOf(Reg);
    for (const LiveRange::Segment &Each : Context.LIS.getInterval(Reg)) {
      Lanes[entryNumber(Zero, Each.start)] += Width;
      Lanes[entryNumber(Zero, Each.end)] -= Width;
    }
  }
  for (auto &[Bank, Lanes] : Live) {
    std::partial_sum(Lanes.begin(), Lanes.end(), Lanes.begin());
    findSpots(*Bank, Lanes);
  }
  float MostGain = 0;
  for (const TightSpot &Each : Spots)
    MostGain +=
        Context.runsOf(*Each.Block) * Each.Excess * (StorePrice + ReloadPrice);
  if (MostGain < LeastGain)
    Spots.clear();
  stable_sort(Spots, [](const TightSpot &A, const TightSpot &B) {
    return A.At < B.At;
  });
  if (!Spots.empty())
    findWorths();
}

void Pressure::findWorths() {
  struct Victim {
    float Price;
    int Width;
    SpotList Crossed;
  };
  std::vector<Victim> Victims;
  for (unsigned Index : seq(Context.MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (Context.MRI.def_empty(Reg))
      continue;
    SpotList Crossed = spotsOf(Reg, nullptr);
    if (Crossed.empty() || Context.isConstant(Reg))
      continue;
    float Price = 0;
    for (const MachineOperand &MO : Context.MRI.reg_nodbg_operands(Reg))
      Price += Context.runsOf(*MO.getParent()->getParent()) *
               (MO.isDef() ? StorePrice : ReloadPrice);
    Victims.push_back({Price, Context.widthOf(Reg), std::move(Crossed)});
  }
  stable_sort(Victims, [](const Victim &A, const Victim &B) {
    return A.Price < B.Price;
  });
  std::vector<int> Freed(Spots.size());
  auto IsShort = [&](const TightSpot *Spot) {
    return Freed[Spot - Spots.data()] < Spot->Excess;
  };
  for (const Victim &Each : Victims)
    if (any_of(Each.Crossed, IsShort))
      for (TightSpot *Spot : Each.Crossed) {
        if (IsShort(Spot))
          Spot->Worth = Each.Price;
        Freed[Spot - Spots.data()] += Each.Width;
      }
}

void Pressure::findSpots(const RegisterFile::BankInfo &Bank,
                         ArrayRef<int> Live) {
  // Constants and fixed registers, which are not counted, need one more.
  int Room = Bank.LaneRegisters.size() - 1;
  int Preserved =
      count_if(seq<unsigned>(Bank.LaneRegisters.size()), [&](unsigned Lane) {
        return Bank.CalleeSaved & bitAt(Lane) &&
               Context.MRI.def_empty(Bank.LaneRegisters[Lane]);
      });
  // Around the calls of a larger function, some value that is seldom used is
  // spilled instead, and motion was measured to gain too little for its trials.
  constexpr unsigned SmallFunction = 100;
  if (Instructions > SmallFunction)
    Preserved = Bank.LaneRegisters.size();
  if (*max_element(Live) <= std::min(Room, Preserved))
    return;
  for (MachineBasicBlock &MBB : Context.MF) {
    TightSpot Fullest{{}, &MBB, &Bank, 0, false};
    auto EndStretch = [&] {
      if (Fullest.Excess > 0)
        Spots.push_back(Fullest);
      Fullest.Excess = 0;
    };
    for (SlotIndex At = Context.LIS.getMBBStartIdx(&MBB),
                   End = Context.LIS.getMBBEndIdx(&MBB);
         At < End; At = At.getNextIndex()) {
      int Count = Live[entryNumber(Zero, At)];
      if (Count <= std::min(Room, Preserved))
        continue;
      if (const MachineInstr *MI = Context.LIS.getInstructionFromIndex(At);
          MI && MI->isCall()) {
        EndStretch();
        if (Count > Preserved && Instructions <= SmallFunction)
          Spots.push_back(
              {At.getDeadSlot(), &MBB, &Bank, Count - Preserved, true});
      } else if (Count - Room > Fullest.Excess) {
        Fullest.At = At.getDeadSlot();
        Fullest.Excess = Count - Room;
      }
    }
    EndStretch();
  }
}

/// Null stands for all its values.
Pressure::SpotList Pressure::spotsOf(Register Reg, const VNInfo *Value) {
  // More would make a huge function quadratic.
  constexpr unsigned MostLooks = 256;
  const RegisterFile::BankInfo *Bank = Context.classOf(Reg).Bank;
  SpotList Found;
  unsigned Looks = 0;
  for (const LiveRange::Segment &Each : Context.LIS.getInterval(Reg)) {
    if (Value && Each.valno != Value)
      continue;
    auto Spot = partition_point(
        Spots, [&](const TightSpot &Other) { return Other.At < Each.start; });
    for (; Spot != Spots.end() && Spot->At < Each.end; ++Spot) {
      if (++Looks > MostLooks)
        return Found;
      if (Spot->Bank == Bank)
        Found.push_back(&*Spot);
    }
  }
  return Found;
}

float dlhybrid::priceOfCrossing(const MotionContext &Context,
                                ArrayRef<TightSpot *> Spots, float Elsewhere) {
  float Runs = 0, Worth = 0;
  for (const TightSpot *Each : Spots)
    if (Each->Excess > 0) {
      Runs += Context.runsOf(*Each->Block);
      Worth = std::max(Worth, Each->Worth);
    }
  return std::min({Runs * (StorePrice + ReloadPrice), Worth, Elsewhere});
}
