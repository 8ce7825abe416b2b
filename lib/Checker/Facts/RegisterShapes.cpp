#include "Facts/RegisterShapes.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace dlhybrid::checker {

unsigned countPieces(unsigned Bytes) {
  return Log2_32_Ceil(std::max(Bytes, 1U)) + 1;
}

void Part::narrow(unsigned Limit) {
  if (Limit >= Bytes)
    return;
  Bytes = Limit;
  Count = countPieces(Limit);
}

namespace {

/// What the target's tables say about each register.
class RegisterFacts {
public:
  explicit RegisterFacts(const TargetRegisterInfo &TRI);

  /// The smallest register in each hardware register that \p Reg covers.
  ArrayRef<MCRegister> leavesOf(MCRegister Reg) const {
    return Leaves[Reg.id()];
  }
  unsigned bytesOf(MCRegister Reg) const { return Bytes[Reg.id()]; }
  bool isHighByte(MCRegister Reg) const { return LowByte[Reg.id()].isValid(); }
  unsigned piecesOf(MCRegister Reg) const;

private:
  void findHighByte(MCRegister Reg);
  void findLeaves(MCRegister Reg);
  bool isLeaf(MCRegister Reg) const;

  const TargetRegisterInfo &TRI;
  std::vector<unsigned> Bytes;
  std::vector<MCRegister> LowByte; ///< AL for AH.
  std::vector<SmallVector<MCRegister, 1>> Leaves;
};

RegisterFacts::RegisterFacts(const TargetRegisterInfo &TRI)
    : TRI(TRI), Bytes(TRI.getNumRegs(), 1), LowByte(TRI.getNumRegs()),
      Leaves(TRI.getNumRegs()) {
  for (const TargetRegisterClass *RC : TRI.regclasses()) {
    unsigned Size = TRI.getRegSizeInBits(*RC).getKnownMinValue() / 8;
    for (MCPhysReg Reg : *RC)
      Bytes[Reg] = std::max(Bytes[Reg], Size);
  }
  for (unsigned Reg = 1; Reg < TRI.getNumRegs(); ++Reg)
    findHighByte(Reg);
  for (unsigned Reg = 1; Reg < TRI.getNumRegs(); ++Reg)
    findLeaves(Reg);
}

void RegisterFacts::findHighByte(MCRegister Reg) {
  MCRegister ByteAt[2];
  for (MCSubRegIndexIterator Sub(Reg, &TRI); Sub.isValid(); ++Sub) {
    unsigned Offset = TRI.getSubRegIdxOffset(Sub.getSubRegIndex());
    if (TRI.getSubRegIdxSize(Sub.getSubRegIndex()) == 8 &&
        (Offset == 0 || Offset == 8) && !TRI.isArtificial(Sub.getSubReg()))
      ByteAt[Offset / 8] = Sub.getSubReg();
  }
  if (bytesOf(Reg) == 2 && ByteAt[0] && ByteAt[1])
    LowByte[ByteAt[1].id()] = ByteAt[0];
}

bool RegisterFacts::isLeaf(MCRegister Reg) const {
  return !TRI.isArtificial(Reg) && all_of(TRI.subregs(Reg), [&](MCPhysReg Sub) {
    return TRI.isArtificial(Sub);
  });
}

void RegisterFacts::findLeaves(MCRegister Reg) {
  for (MCRegister Sub : TRI.subregs_inclusive(Reg)) {
    MCRegister Leaf = isHighByte(Sub) ? LowByte[Sub.id()] : Sub;
    if (isLeaf(Leaf) && !is_contained(Leaves[Reg.id()], Leaf))
      Leaves[Reg.id()].push_back(Leaf);
  }
}

unsigned RegisterFacts::piecesOf(MCRegister Reg) const {
  unsigned Pieces = countPieces(bytesOf(Reg));
  // A scalable register is listed at its least size, but Z0 is more than Q0.
  for (MCRegister Sub : TRI.subregs(Reg))
    if (!TRI.isArtificial(Sub) && bytesOf(Sub) == bytesOf(Reg) &&
        range_size(TRI.regunits(Sub)) < range_size(TRI.regunits(Reg)))
      return Pieces + 1;
  return Pieces;
}

} // namespace

RegisterShapes::RegisterShapes(const TargetRegisterInfo &TRI,
                               bool NarrowWritesMerge)
    : TRI(TRI), Families(TRI.getNumRegs()), Views(TRI.getNumRegs()) {
  RegisterFacts Facts(TRI);
  for (unsigned Reg = 1; Reg < TRI.getNumRegs(); ++Reg)
    if (Facts.leavesOf(Reg).size() == 1)
      Families[Facts.leavesOf(Reg).front().id()].push_back(Reg);

  for (auto &Family : Families) {
    sort(Family, [&](MCRegister A, MCRegister B) {
      return std::pair(Facts.piecesOf(A), A.id()) >
             std::pair(Facts.piecesOf(B), B.id());
    });
    if (Family.empty())
      continue;
    uint8_t Capacity = Facts.piecesOf(Family.front());
    for (MCRegister Reg : Family)
      Views[Reg.id()].push_back({NumCells, Capacity, Facts.isHighByte(Reg),
                                 static_cast<uint8_t>(Facts.piecesOf(Reg)),
                                 NarrowWritesMerge && Facts.bytesOf(Reg) < 4,
                                 static_cast<uint16_t>(Facts.bytesOf(Reg))});
    NumCells += Capacity;
  }

  for (unsigned Tuple = 1; Tuple < TRI.getNumRegs(); ++Tuple) {
    ArrayRef<MCRegister> Leaves = Facts.leavesOf(Tuple);
    if (Leaves.size() < 2)
      continue;
    for (MCRegister Leaf : Leaves) {
      MCRegister Member = *find_if(Families[Leaf.id()], [&](MCRegister Reg) {
        return TRI.isSubRegister(Tuple, Reg);
      });
      Views[Tuple].push_back(of(Member).front());
      Views[Tuple].back().narrow(Facts.bytesOf(Tuple) / Leaves.size());
    }
  }
  erase_if(Families, [](const auto &Family) { return Family.empty(); });
}

SmallVector<CellRange, 1>
RegisterShapes::clobberedBy(const uint32_t *Mask) const {
  SmallVector<CellRange, 1> Ranges;
  for (const auto &Family : Families) {
    const auto *Widest = find_if(Family, [&](MCRegister Reg) {
      // A mask may name a register and leave out a part that the callee
      // changes.
      return TRI.isConstantPhysReg(Reg) ||
             none_of(TRI.subregs_inclusive(Reg), [&](MCRegister Sub) {
               return MachineOperand::clobbersPhysReg(Mask, Sub) &&
                      !TRI.isArtificial(Sub);
             });
    });
    unsigned Kept = Widest == Family.end() ? 0 : of(*Widest).front().Count;
    const Part &Whole = of(Family.front()).front();
    CellRange Lost = {Whole.Base + Kept, Whole.Capacity - Kept};
    if (!Ranges.empty() &&
        Ranges.back().Begin + Ranges.back().Count == Lost.Begin)
      Ranges.back().Count += Lost.Count;
    else if (Lost.Count)
      Ranges.push_back(Lost);
  }
  return Ranges;
}

MCRegister RegisterShapes::registerWith(Cell C) const {
  auto Family = partition_point(Families, [&](const auto &Candidate) {
    const Part &Whole = of(Candidate.front()).front();
    return Whole.Base + Whole.Capacity <= C;
  });
  return Family->front();
}

} // namespace dlhybrid::checker
