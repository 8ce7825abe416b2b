#include "Extract/ArgumentSlots.h"
#include "Extract/ValueSource.h"
#include "Function/Repeatable.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// Bytes of the caller's that an instruction may touch.
struct Extent {
  MachineInstr *MI;
  int64_t Begin, End;
};

bool hasArguments(const MachineFrameInfo &Frame) {
  return any_of(seq(Frame.getObjectIndexBegin(), 0),
                [&](int Index) { return Frame.isImmutableObjectIndex(Index); });
}

/// A tail call passes an argument on without naming it. Variables are followed
/// through slots only on little-endian ELF targets.
bool ownsArguments(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  return MF.getTarget().getTargetTriple().isOSBinFormatELF() &&
         MF.getDataLayout().isLittleEndian() &&
         is_contained({CallingConv::C, CallingConv::Fast},
                      MF.getFunction().getCallingConv()) &&
         !Frame.hasTailCall() && !Frame.isFrameAddressTaken() &&
         !Frame.isReturnAddressTaken() && !isReentered(MF);
}

/// A merged load reaches beyond the object that it names.
void addExtents(MachineInstr &MI, SmallVectorImpl<Extent> &Extents) {
  const MachineFrameInfo &Frame = MI.getMF()->getFrameInfo();
  for (const MachineOperand &MO : MI.operands())
    if (MO.isFI() && Frame.isFixedObjectIndex(MO.getIndex())) {
      int64_t Begin = Frame.getObjectOffset(MO.getIndex());
      bool IsUnknown = MI.mayLoadOrStore() && MI.memoperands_empty();
      Extents.push_back(
          {&MI, Begin,
           IsUnknown ? INT64_MAX : Begin + Frame.getObjectSize(MO.getIndex())});
    }
  for (const MachineMemOperand *Access : MI.memoperands())
    if (const auto *Object = dyn_cast_or_null<FixedStackPseudoSourceValue>(
            Access->getPseudoValue());
        Object && Frame.isFixedObjectIndex(Object->getFrameIndex())) {
      int64_t Begin =
          Frame.getObjectOffset(Object->getFrameIndex()) + Access->getOffset();
      LocationSize Size = Access->getSize();
      int64_t End = Size.hasValue() && !Size.isScalable()
                        ? Begin + Size.getValue().getFixedValue()
                        : INT64_MAX;
      Extents.push_back({&MI, Begin, End});
    }
}

/// Whether it does just what a reload of its register would.
bool isLikeReload(const FunctionContext &Context, const MachineInstr &MI) {
  int Index = 0;
  Register Reg = Context.TII.isLoadFromStackSlot(MI, Index);
  if (!Reg.isVirtual() || MI.getOperand(0).getSubReg() ||
      !MI.hasOneMemOperand() || MI.hasOrderedMemoryRef() ||
      !isRepeatable(Context, MI, Reg))
    return false;
  const MachineFrameInfo &Frame = Context.MF.getFrameInfo();
  const TargetRegisterClass &Class = *Context.MRI.getRegClass(Reg);
  unsigned Bytes = Context.TRI.getSpillSize(Class);
  return Frame.isFixedObjectIndex(Index) &&
         Frame.isImmutableObjectIndex(Index) &&
         !Frame.isAliasedObjectIndex(Index) &&
         Frame.getObjectSize(Index) == Bytes &&
         MI.memoperands().front()->getSize() == Bytes &&
         Frame.getObjectAlign(Index) >= Context.TRI.getSpillAlign(Class);
}

/// Otherwise a spill could overwrite the argument before it is read.
bool precedesOtherWrites(const FunctionContext &Context, MachineInstr &Load) {
  MachineBasicBlock *Home = Load.getParent();
  df_iterator_default_set<MachineBasicBlock *> Earlier;
  for (MachineBasicBlock *Before : Home->predecessors())
    (void)range_size(inverse_depth_first_ext(Before, Earlier));
  return !Earlier.contains(Home) &&
         none_of(Context.MRI.def_instructions(Load.getOperand(0).getReg()),
                 [&](MachineInstr &Def) {
                   return Def.getParent() == Home
                              ? Context.LIS.getInstructionIndex(Def) <
                                    Context.LIS.getInstructionIndex(Load)
                              : Earlier.contains(Def.getParent());
                 });
}

} // namespace

SmallVector<MachineInstr *, 2>
dlhybrid::findLoadsWithOwnSlot(const FunctionContext &Context) {
  if (!hasArguments(Context.MF.getFrameInfo()) || !ownsArguments(Context.MF))
    return {};
  SmallVector<Extent, 16> Extents;
  for (MachineBasicBlock &MBB : Context.MF)
    for (MachineInstr &MI :
         instructionsWithoutDebug(MBB.instr_begin(), MBB.instr_end()))
      addExtents(MI, Extents);
  // Each takes a look at all the others, and at the blocks before it.
  constexpr size_t MostExtents = 256;
  SmallVector<MachineInstr *, 2> Loads;
  for (const Extent &Own : ArrayRef(Extents).take_front(MostExtents)) {
    auto IsShared = [&](const Extent &Other) {
      return Other.MI != Own.MI && Other.Begin < Own.End &&
             Own.Begin < Other.End;
    };
    if ((Loads.empty() || Loads.back() != Own.MI) &&
        isLikeReload(Context, *Own.MI) &&
        !Context.MRI.hasOneDef(Own.MI->getOperand(0).getReg()) &&
        none_of(Extents, IsShared) && precedesOtherWrites(Context, *Own.MI))
      Loads.push_back(Own.MI);
  }
  return Loads;
}

int dlhybrid::createSlotOverArgument(const MachineInstr &Load,
                                     MachineFrameInfo &Frame) {
  int Argument = Load.getOperand(1).getIndex();
  return Frame.CreateFixedSpillStackObject(Frame.getObjectSize(Argument),
                                           Frame.getObjectOffset(Argument));
}

void dlhybrid::loadFromSlotInstead(MachineInstr &Load, int Slot) {
  MachineFunction &MF = *Load.getMF();
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  Load.getOperand(1).setIndex(Slot);
  Load.setMemRefs(MF, MF.getMachineMemOperand(
                          MachinePointerInfo::getFixedStack(MF, Slot),
                          MachineMemOperand::MOLoad, Frame.getObjectSize(Slot),
                          Frame.getObjectAlign(Slot)));
}
