#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/object_model.h"

int main(int argc, char** argv) {
  return morphic::benchmarks::Main(argc, argv, "Times arrays of every elements kind.", [] {
    morphic::benchmarks::AddElementReads();
    morphic::benchmarks::AddArrayBuilding();
  });
}
