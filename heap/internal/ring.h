#ifndef MORPHIC_HEAP_INTERNAL_RING_H_
#define MORPHIC_HEAP_INTERNAL_RING_H_

namespace morphic::internal {

// A member or the head of a circular list. Joining and leaving need no memory, so handles cannot
// fail.
class Ring {
 public:
  Ring() = default;
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;
  ~Ring() { Leave(); }

  void Join(Ring& head) {
    Leave();
    previous_ = &head;
    next_ = head.next_;
    head.next_ = next_->previous_ = this;
  }

  void Leave() {
    previous_->next_ = next_;
    next_->previous_ = previous_;
    previous_ = next_ = this;
  }

  // For an empty head: moves the members of another to it.
  void TakeAll(Ring& other) {
    Join(other);
    other.Leave();
  }

  // Of a head whose members are all T. Null if it has none.
  template <typename T>
  T* First() const {
    return next_ != this ? static_cast<T*>(next_) : nullptr;
  }

  // Every member must be a T. The one being visited may leave.
  template <typename T, typename Visit>
  void ForEach(Visit visit) const {
    for (Ring* member = next_; member != this;) {
      Ring* current = member;
      member = member->next_;
      visit(static_cast<T&>(*current));
    }
  }

 private:
  Ring* previous_ = this;
  Ring* next_ = this;
};

}  // namespace morphic::internal

#endif  // MORPHIC_HEAP_INTERNAL_RING_H_
