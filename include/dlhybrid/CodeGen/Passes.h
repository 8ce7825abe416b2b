// Our passes around the allocator. Pipeline.cpp says where each runs, and why.
#ifndef DLHYBRID_CODEGEN_PASSES_H
#define DLHYBRID_CODEGEN_PASSES_H

namespace llvm {
class Function;
class Pass;
class Triple;
} // namespace llvm

namespace dlhybrid {

struct PassSettings;

extern char &AsmMemoryID, &EdgeSplittingID, &CopyFusionID, &TupleCopiesID,
    &ShortJumpsID, &ReloadKeepingID;
extern char &PlaceFrameID, &FinishFrameID, &WriteUnwindTableID;
extern char &DebugAfterLabelsID, &DebugForwardingID, &NumberAssignmentsID,
    &OrderAssignmentsID, &PinDebugValuesID, &HideDebugID, &ShowDebugID,
    &PutBackDebugValuesID, &MarkAssignmentsID, &DebugLocationsID;

/// On the IR. AsmMemoryID completes its work.
llvm::Pass *createAsmRegisterPass();

/// Moves instructions where that makes the allocation cheaper.
llvm::Pass *
    createMotionPass(PassSettings (*SettingsOf)(const llvm::Function &));

/// It finds variables' names, for remarks and for dumps.
llvm::Pass *
    createSourceNamePass(PassSettings (*SettingsOf)(const llvm::Function &));

bool canFuseCopies(const llvm::Triple &Target);

} // namespace dlhybrid

#endif
