// Overhead is the copies, and the accesses to spill slots and saved registers,
// that are in the final code. Each is weighted by how often it runs. An
// instruction of its own costs 1, and an access adds its price to that.
//
// A rebuilt value is no overhead, since the final code does not tell it from an
// original. Only the allocator, which knows, prices it.
//
// The allocator, the probe and the benchmark's counting/executed.py all take
// their prices from here.
#ifndef DLHYBRID_SUPPORT_PRICES_H
#define DLHYBRID_SUPPORT_PRICES_H

namespace dlhybrid {

constexpr float StackReadPrice = 2;
constexpr float StackWritePrice = 1;

} // namespace dlhybrid

#endif
