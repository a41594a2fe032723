#ifndef MORPHIC_RUNTIME_INTERNAL_CORE_H_
#define MORPHIC_RUNTIME_INTERNAL_CORE_H_

#include "morphic/runtime/internal/guard_graph.h"
#include "morphic/runtime/internal/map_store.h"
#include "morphic/runtime/internal/owned_maps.h"
#include "morphic/runtime/internal/transition_tree.h"
#include "morphic/runtime/memory.h"
#include "morphic/runtime/notifier.h"
#include "morphic/runtime/options.h"

namespace morphic::internal {

// The state behind Maps, Guards and Lifetime. Nothing in here runs host code but the allocator.
struct Core {
  explicit Core(const RuntimeOptions& options)
      : memory(options.allocator, options.max_bytes),
        notifier(memory),
        graph(memory, notifier),
        store(options, memory, notifier),
        tree(store),
        owned(store, tree, graph) {}

  Memory memory;
  Notifier notifier;
  GuardGraph graph;
  MapStore store;
  TransitionTree tree;
  OwnedMaps owned;
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_CORE_H_
