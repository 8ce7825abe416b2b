// A symbolic checker for register allocation. It compares the machine code
// before and after allocation, and knows nothing else about the allocator.
#ifndef DLHYBRID_CHECKER_CHECKER_H
#define DLHYBRID_CHECKER_CHECKER_H

namespace dlhybrid::checker {

/// Each check follows its snapshot, of which the last counts. In a function
/// that isToBeVerified, a fault gives the compilation an error.
extern char &TakeMotionSnapshotID, &CheckMotionID;
extern char &TakeSnapshotID, &CheckAllocationID;
extern char &TakeFrameSnapshotID, &CheckFrameID, &CheckFinalFrameID;
extern char &NoteOrderID, &CheckOrderID;
extern char &NoteLoadsID, &CheckLoadsID;

} // namespace dlhybrid::checker

#endif
