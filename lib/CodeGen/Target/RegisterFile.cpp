#include "Target/RegisterFile.h"

#include "dlhybrid/CodeGen/LLVMCompat.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

static unsigned firstUnit(const TargetRegisterInfo &TRI, MCRegister Reg) {
  return static_cast<unsigned>(*TRI.regunits(Reg).begin());
}

bool dlhybrid::haveSameSlots(const TargetRegisterInfo &TRI,
                             const TargetRegisterClass &A,
                             const TargetRegisterClass &B) {
  return TRI.getSpillSize(A) == TRI.getSpillSize(B) &&
         TRI.getSpillAlign(A) == TRI.getSpillAlign(B);
}

// A unit shares its lane with the rest of the smallest register that holds it,
// which leaves tuples as the only registers of several lanes. Byte registers do
// not count, so that AL and AH are one lane.
UnitGroups::UnitGroups(const TargetRegisterInfo &TRI) {
  unsigned UnitCount = TRI.getNumRegUnits();
  IntEqClasses Lanes(UnitCount), Banks(UnitCount);
  BitVector IsCandidate(TRI.getNumRegs());
  for (const TargetRegisterClass *Class : TRI.regclasses()) {
    if (!Class->isAllocatable() || !Class->getNumRegs())
      continue;
    bool IsByte = TRI.getRegSizeInBits(*Class).getKnownMinValue() <= 8;
    unsigned First = firstUnit(TRI, Class->getRegister(0));
    for (MCPhysReg Reg : *Class) {
      Banks.join(First, firstUnit(TRI, Reg));
      if (!IsByte)
        IsCandidate.set(Reg);
    }
  }
  std::vector<std::pair<size_t, unsigned>> Smallest(UnitCount, {SIZE_MAX, 0});
  for (unsigned Reg : IsCandidate.set_bits()) {
    std::pair Key(range_size(TRI.regunits(Reg)), Reg);
    for (MCRegUnit Unit : TRI.regunits(Reg)) {
      auto &Best = Smallest[static_cast<unsigned>(Unit)];
      Best = std::min(Best, Key);
      Banks.join(firstUnit(TRI, Reg), static_cast<unsigned>(Unit));
    }
  }
  for (unsigned Unit = 0; Unit < UnitCount; ++Unit)
    if (unsigned Reg = Smallest[Unit].second)
      for (MCRegUnit Other : TRI.regunits(Reg))
        Lanes.join(Unit, static_cast<unsigned>(Other));
  for (unsigned Unit = 0; Unit < UnitCount; ++Unit) {
    Lane.push_back(Lanes.findLeader(Unit));
    Bank.push_back(Banks.findLeader(Unit));
  }
}

static std::vector<MCPhysReg> calleeSavedRegisters(const MachineFunction &MF) {
  std::vector<MCPhysReg> All;
  for (const MCPhysReg *Reg = MF.getRegInfo().getCalleeSavedRegs(); *Reg; ++Reg)
    All.push_back(*Reg);
  return All;
}

RegisterFile::RegisterFile(const MachineFunction &MF,
                           std::shared_ptr<const UnitGroups> Groups)
    : Target(*findTraits(MF.getTarget().getTargetTriple())), MF(&MF),
      TRI(*MF.getSubtarget().getRegisterInfo()), Groups(std::move(Groups)),
      Reserved(MF.getRegInfo().getReservedRegs()),
      CalleeSaved(calleeSavedRegisters(MF)), Units(TRI.getNumRegUnits()),
      Classes(TRI.getNumRegClasses()) {
  for (const TargetRegisterClass *Class : TRI.regclasses())
    ClassesByName[TRI.getRegClassName(Class)] = Class;
  for (StringRef Name : Target.spillableClasses())
    if (const TargetRegisterClass *Class = classNamed(Name))
      Spillable.push_back(Class);
}

const TargetRegisterClass *RegisterFile::classNamed(StringRef Name) const {
  return ClassesByName.lookup(Name);
}

bool RegisterFile::adopt(const MachineFunction &Function) {
  if (Function.getSubtarget().getRegisterInfo() != &TRI ||
      Function.getRegInfo().getReservedRegs() != Reserved ||
      calleeSavedRegisters(Function) != CalleeSaved)
    return false;
  MF = &Function;
  OrdersAreCurrent = false;
  return true;
}

unsigned RegisterFile::bankKey(MCRegister Reg) const {
  return Groups->Bank[firstUnit(TRI, Reg)];
}

/// Registers that are one lane of a bank each: first those of its largest
/// class, in the target's order.
std::vector<MCRegister> RegisterFile::laneOrder(unsigned Key) const {
  auto IsOneLane = [&](MCRegister Reg) {
    return all_of(TRI.regunits(Reg), [&](MCRegUnit Unit) {
      return Groups->Lane[static_cast<unsigned>(Unit)] ==
             Groups->Lane[firstUnit(TRI, Reg)];
    });
  };
  SmallVector<const TargetRegisterClass *, 64> Members;
  for (const TargetRegisterClass *Class : TRI.regclasses())
    if (Class->isAllocatable() && Class->getNumRegs() &&
        bankKey(Class->getRegister(0)) == Key &&
        IsOneLane(Class->getRegister(0)))
      Members.push_back(Class);
  // The widest registers give the lanes their familiar names. An order that the
  // target chose, such as x8 before x0, also keeps arguments visible for longer
  // in a debugger.
  auto Rank = [&](const TargetRegisterClass *Class) {
    return std::tuple(TRI.getRegSizeInBits(*Class).getKnownMinValue(),
                      Class->OrderFunc != nullptr, Class->getNumRegs());
  };
  stable_sort(Members,
              [&](const auto *A, const auto *B) { return Rank(A) > Rank(B); });
  std::vector<MCRegister> Order;
  BitVector Seen(TRI.getNumRegUnits());
  for (const TargetRegisterClass *Class : Members)
    for (MCPhysReg Reg : Class->getRawAllocationOrder(*MF)) {
      unsigned Lane = Groups->Lane[firstUnit(TRI, Reg)];
      if (!Reserved[Reg] && !Seen[Lane]) {
        Seen.set(Lane);
        Order.emplace_back(Reg);
      }
    }
  return Order;
}

const RegisterFile::BankInfo &RegisterFile::bankOf(MCRegister Reg) {
  auto [Entry, IsNew] = Banks.try_emplace(bankKey(Reg));
  BankInfo &Bank = Entry->second;
  if (!IsNew)
    return Bank;
  auto IsCalleeSaved = [&](MCRegister Lane) {
    return any_of(CalleeSaved, [&](MCPhysReg Saved) {
      return TRI.regsOverlap(Saved, Lane);
    });
  };
  Bank.LaneRegisters = laneOrder(Entry->first);
  std::stable_partition(Bank.LaneRegisters.begin(), Bank.LaneRegisters.end(),
                        std::not_fn(IsCalleeSaved));
  Bank.LaneRegisters.resize(
      std::min<size_t>(Bank.LaneRegisters.size(), MaxLanes));
  for (auto [Lane, Member] : enumerate(Bank.LaneRegisters)) {
    Bank.LaneNames.push_back(StringRef(TRI.getName(Member)).lower());
    Bank.CalleeSaved |= IsCalleeSaved(Member) ? bitAt(Lane) : 0;
    auto &LaneUnits = Bank.LaneUnits.emplace_back();
    unsigned Leader = Groups->Lane[firstUnit(TRI, Member)];
    for (unsigned Unit = 0; Unit < Units.size(); ++Unit)
      if (Groups->Lane[Unit] == Leader) {
        Units[Unit] = {&Bank, static_cast<uint8_t>(Lane)};
        LaneUnits.push_back(static_cast<MCRegUnit>(Unit));
      }
  }
  return Bank;
}

const RegisterFile::BankInfo &RegisterFile::generalBank() {
  return *classOf(TRI.getAllocatableClass(compat::pointerClass(*MF))).Bank;
}

unsigned RegisterFile::opcodeNamed(StringRef Name) {
  auto [Entry, IsNew] = Opcodes.try_emplace(Name);
  const TargetInstrInfo &TII = *MF->getSubtarget().getInstrInfo();
  for (unsigned &Opcode = Entry->second; IsNew && TII.getName(Opcode) != Name;)
    if (++Opcode == TII.getNumOpcodes())
      report_fatal_error("dlhybrid: the target has no opcode " + Name);
  return Entry->second;
}

LaneMask RegisterFile::lanesOf(MCRegister Reg, const BankInfo &Bank) const {
  LaneMask Lanes = 0;
  for (MCRegUnit Unit : TRI.regunits(Reg))
    if (UnitPlace Place = Units[static_cast<unsigned>(Unit)];
        Place.Bank == &Bank)
      Lanes |= bitAt(Place.Lane);
  return Lanes;
}

const RegisterFile::ClassInfo &
RegisterFile::classOf(const TargetRegisterClass *Class) {
  std::unique_ptr<ClassInfo> &Info = Classes[Class->getID()];
  if (Info)
    return *Info;
  if (!std::exchange(OrdersAreCurrent, true))
    Orders.runOnMachineFunction(*MF);
  Info = std::make_unique<ClassInfo>();
  Info->Class = Class;
  Info->Bank = &bankOf(Class->getRegister(0));
  Info->CanSpill = any_of(Spillable, [&](const TargetRegisterClass *Known) {
    return Known->hasSubClassEq(Class) && haveSameSlots(TRI, *Known, *Class);
  });

  SmallVector<std::pair<MCRegister, LaneMask>, 32> Members;
  LaneMask Seen = 0;
  for (MCPhysReg Reg : Orders.getOrder(Class)) {
    bool HasAllLanes = all_of(TRI.regunits(Reg), [&](MCRegUnit Unit) {
      return Units[static_cast<unsigned>(Unit)].Bank == Info->Bank;
    });
    if (!HasAllLanes || Members.size() == MaxLanes)
      continue;
    LaneMask Lanes = lanesOf(Reg, *Info->Bank);
    Info->ColorsAreLanes &= has_single_bit(Lanes) && !(Lanes & Seen);
    Seen |= Lanes;
    Members.emplace_back(Reg, Lanes);
  }
  size_t Count = Info->ColorsAreLanes ? bit_width(Seen) : Members.size();
  Info->Registers.resize(Count);
  Info->Lanes.resize(Count);
  for (auto [Index, Member] : enumerate(Members)) {
    size_t Which = Info->ColorsAreLanes ? countr_zero(Member.second) : Index;
    std::tie(Info->Registers[Which], Info->Lanes[Which]) = Member;
    Info->Colors |= bitAt(Which);
  }
  return *Info;
}

const TargetRegisterClass *
RegisterFile::widestSuperClass(const TargetRegisterClass *Class) {
  const TargetRegisterClass *Widest = Class;
  for (const TargetRegisterClass *Super : Target.widerClasses(*Class, *MF))
    if (Super->isAllocatable() && classOf(Super).ColorsAreLanes &&
        classOf(Super).CanSpill && haveSameSlots(TRI, *Super, *Class) &&
        std::pair(popcount(classOf(Super).Colors), Widest->getNumRegs()) >
            std::pair(popcount(classOf(Widest).Colors), Super->getNumRegs()))
      Widest = Super;
  return Widest;
}

const RegisterFile::ClassInfo &
RegisterFile::widestClassOf(const TargetRegisterClass *Class) {
  const ClassInfo &Narrow = classOf(Class);
  if (Narrow.Widest)
    return *Narrow.Widest;
  Narrow.Widest = &Narrow;
  if (!Narrow.ColorsAreLanes)
    return Narrow;
  const ClassInfo &Wide = classOf(widestSuperClass(Class));
  if (Wide.Colors != Narrow.Colors && Wide.colorsIn(*Class) == Narrow.Colors)
    Narrow.Widest = &Wide;
  return *Narrow.Widest;
}

MCRegister RegisterFile::anyRegister(const TargetRegisterClass *Class) {
  const ClassInfo &Info = classOf(Class);
  return Info.Colors ? Info.Registers[*BitsOf(Info.Colors)]
                     : Class->getRegister(0);
}

ColorMask
RegisterFile::ClassInfo::colorsIn(const TargetRegisterClass &Other) const {
  auto [Entry, IsNew] = ColorsInClass.try_emplace(&Other, 0);
  if (IsNew)
    for (Color Each : BitsOf(Colors))
      if (Other.contains(Registers[Each]))
        Entry->second |= bitAt(Each);
  return Entry->second;
}

// The mask of a regcall keeps R14 though an argument takes R14D out of it.
ColorMask RegisterFile::ClassInfo::colorsClobberedBy(
    const uint32_t *RegisterMask, const TargetRegisterInfo &TRI) const {
  ColorMask Clobbered = 0;
  for (Color Each : BitsOf(Colors))
    if (any_of(TRI.subregs_inclusive(Registers[Each]), [&](MCRegister Part) {
          return MachineOperand::clobbersPhysReg(RegisterMask, Part) &&
                 !TRI.isArtificial(Part);
        }))
      Clobbered |= bitAt(Each);
  return Clobbered;
}

RegisterFile &RegisterFileCache::get(const MachineFunction &MF) {
  for (RegisterFile &Each : Files)
    if (Each.adopt(MF))
      return Each;
  const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
  std::shared_ptr<const UnitGroups> &Shared = Groups[TRI];
  if (!Shared)
    Shared = std::make_shared<UnitGroups>(*TRI);
  return Files.emplace_back(MF, Shared);
}
