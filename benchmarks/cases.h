// The parts of //benchmarks:shapes beside the sweep. Each adds its cases and their targets.

#ifndef MORPHIC_BENCHMARKS_CASES_H_
#define MORPHIC_BENCHMARKS_CASES_H_

namespace morphic::benchmarks {

void AddStubCacheStrain();
void AddRunOnce();
void AddManyKeys();
void AddShortLived();

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_CASES_H_
