#ifndef DLHYBRID_LIB_CODEGEN_MOTION_PRESSURE_H
#define DLHYBRID_LIB_CODEGEN_MOTION_PRESSURE_H

#include "Motion/MotionContext.h"

namespace dlhybrid {

/// Where more values are live than a bank can hold: at a call, or at the
/// fullest place between two calls of a block.
struct TightSpot {
  /// The values that are live here count.
  llvm::SlotIndex At;
  llvm::MachineBasicBlock *Block;
  const RegisterFile::BankInfo *Bank;
  /// How many lanes are missing. Proposals lower it as they are made.
  int Excess;
  bool IsCall;
  /// What one more register would save: the price of the dearest spill among
  /// the cheapest that make room.
  float Worth = 0;
};

class Pressure {
public:
  /// It has no spots if all their spills would cost less than LeastGain.
  Pressure(const MotionContext &Context, unsigned Instructions,
           float LeastGain);

  using SpotList = llvm::SmallVector<TightSpot *, 8>;
  /// The spots of Reg's bank at which it holds this value.
  SpotList spotsOf(llvm::Register Reg, const llvm::VNInfo &Value) {
    return spotsOf(Reg, &Value);
  }

  /// Sorted by place.
  std::vector<TightSpot> Spots;

private:
  SpotList spotsOf(llvm::Register Reg, const llvm::VNInfo *Value);
  void findWorths();
  void findSpots(const RegisterFile::BankInfo &Bank, llvm::ArrayRef<int> Live);

  const MotionContext &Context;
  llvm::SlotIndex Zero;
  unsigned Instructions;
};

/// About what it costs to have one value fewer in registers at these spots, in
/// instructions. A spill at its definition and its uses would cost Elsewhere.
float priceOfCrossing(const MotionContext &Context,
                      llvm::ArrayRef<TightSpot *> Spots, float Elsewhere);

} // namespace dlhybrid

#endif
