#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/object_model.h"

int main(int argc, char** argv) {
  return morphic::benchmarks::Main(argc, argv, "Times the reading and making of objects.", [] {
    morphic::benchmarks::AddPropertyReads();
    morphic::benchmarks::AddConstruction();
  });
}
