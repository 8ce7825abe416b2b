// Two values are the same if like instructions make them of the same values, or
// if they merge the same values in one block. A pair that is being compared is
// taken to be the same meanwhile, which is sound by induction over the turns of
// a loop. Memory is left to SameEffects.cpp, so a load must be the very same.
#include "Facts/Messages.h"
#include "Motion/MotionProof.h"
#include "Motion/Origins.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

bool isAlike(const MachineOperand &A, const MachineOperand &B,
             const MachineRegisterInfo &MRI) {
  if (!A.isReg() || !B.isReg() || !A.getReg().isVirtual() ||
      !B.getReg().isVirtual())
    return A.isIdenticalTo(B) ||
           (A.isRegMask() && B.isRegMask() && A.getRegMask() == B.getRegMask());
  return A.getSubReg() == B.getSubReg() && A.isDef() == B.isDef() &&
         A.isUndef() == B.isUndef() &&
         MRI.getRegClass(A.getReg()) == MRI.getRegClass(B.getReg());
}

class Comparison {
public:
  Comparison(const Listing &Old, const Listing &New, MachineDominatorTree &Tree)
      : OldOrigins(Old, Tree), NewOrigins(New, Tree), MRI(New.MF.getRegInfo()) {
  }

  bool agreeOn(const Line &Old, const Line &New) {
    return expand(Old, New) && settle();
  }
  bool agreeAfter(const MachineBasicBlock &MBB) {
    return pair(OldOrigins.leftBy(MBB), NewOrigins.leftBy(MBB)) && settle();
  }

private:
  bool pair(ArrayRef<Origin> Old, ArrayRef<Origin> New);
  bool expand(const Line &Old, const Line &New);
  bool expand(const Origin &Old, const Origin &New);
  bool settle();

  Origins OldOrigins, NewOrigins;
  const MachineRegisterInfo &MRI;
  std::vector<std::pair<Origin, Origin>> Pending;
  DenseSet<std::pair<const Line *, const Line *>> SeenLines;
  DenseSet<std::tuple<const MachineBasicBlock *, Register, Register>>
      SeenMerges;
};

bool Comparison::pair(ArrayRef<Origin> Old, ArrayRef<Origin> New) {
  for (auto [A, B] : zip(Old, New))
    Pending.emplace_back(A, B);
  return Old.size() == New.size();
}

bool Comparison::expand(const Line &Old, const Line &New) {
  if (!SeenLines.insert({&Old, &New}).second)
    return true;
  return Old.Role == New.Role &&
         (Old.Role == Line::Pure || Old.Identity == New.Identity) &&
         Old.MI->getOpcode() == New.MI->getOpcode() &&
         std::equal(Old.MI->operands_begin(), Old.MI->operands_end(),
                    New.MI->operands_begin(), New.MI->operands_end(),
                    [&](const MachineOperand &A, const MachineOperand &B) {
                      return isAlike(A, B, MRI);
                    }) &&
         pair(OldOrigins.readBy(Old), NewOrigins.readBy(New));
}

bool Comparison::expand(const Origin &Old, const Origin &New) {
  if (Old.Writer && New.Writer)
    return Old.Operand == New.Operand && expand(*Old.Writer, *New.Writer);
  if (Old.Writer || New.Writer || Old.Block != New.Block)
    return false;
  return !Old.Block ||
         !SeenMerges.insert({Old.Block, Old.Reg, New.Reg}).second ||
         pair(OldOrigins.mergedBy(Old), NewOrigins.mergedBy(New));
}

bool Comparison::settle() {
  while (!Pending.empty()) {
    auto [Old, New] = Pending.back();
    Pending.pop_back();
    if (!expand(Old, New))
      return false;
  }
  return true;
}

} // namespace

Error proveSameValues(const Listing &Old, const Listing &New,
                      MachineDominatorTree &Tree) {
  Comparison Both(Old, New, Tree);
  for (const MachineBasicBlock &MBB : New.MF) {
    for (const Line &Now : New.of(MBB))
      if (const Line *Then = Old.find(Now.Identity);
          Now.Role != Line::Pure && (!Then || !Both.agreeOn(*Then, Now)))
        return faultAt(*Now.Identity,
                       Then ? "depends on another value than before"
                            : "is new");
    if (!Both.agreeAfter(MBB))
      return faultIn(MBB, "a fixed register leaves with another value");
  }
  return Error::success();
}

} // namespace dlhybrid::checker
