#ifndef MORPHIC_RUNTIME_GUARD_H_
#define MORPHIC_RUNTIME_GUARD_H_

#include <cstdint>

namespace morphic {
namespace internal {
class GuardGraph;
}

// Stands for a fact that cached answers and compiled code rely on. Firing it invalidates all that
// depend on it then; it can be depended on and fired again afterwards.
class Guard {
 public:
  constexpr Guard() = default;
  constexpr explicit operator bool() const { return index_ != 0; }
  friend constexpr bool operator==(Guard, Guard) = default;

 private:
  friend class internal::GuardGraph;
  constexpr explicit Guard(uint32_t index) : index_(index) {}

  uint32_t index_ = 0;
};

// Something that holds until any of its guards fires: a cache's record, or an Assumption.
class Dependent {
 public:
  bool holds() const { return holds_; }
  bool has_guards() const { return first_link_ != 0; }

 protected:
  ~Dependent() = default;

  // Needs a dependent that has no guards.
  void Rearm() { holds_ = true; }

 private:
  friend class internal::GuardGraph;

  // Runs in mid-change, so it must not run host code.
  virtual void OnInvalidated() = 0;

  uint32_t first_link_ = 0;
  bool holds_ = true;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_GUARD_H_
