#ifndef MORPHIC_ELEMENTS_INTERNAL_KIND_REPORT_H_
#define MORPHIC_ELEMENTS_INTERNAL_KIND_REPORT_H_

#include <optional>

#include "morphic/elements/elements.h"
#include "morphic/runtime/events.h"
#include "morphic/runtime/notifier.h"

namespace morphic {

// Spans one public operation, and then tells the observer if the kind is another than before. The
// steps between, and any collection among them, are not seen in mid-change.
class Elements::KindReport {
 public:
  KindReport(Heap& heap, const Elements& elements)
      : notifier_(heap.runtime().notifier()),
        pause_(std::in_place, notifier_),
        elements_(elements),
        before_(elements.kind()),
        was_empty_(!elements.is_dictionary() && elements.initialised_length() == 0) {}

  ~KindReport() {
    if (elements_.kind() != before_) {
      notifier_.Post(ElementsKindChanged{&elements_.owner(), before_, elements_.kind()});
      notifier_.PostDetail(
          ElementsConverted{&elements_.owner(), before_, elements_.kind(), was_empty_});
    }
    pause_.reset();
    notifier_.DeliverEvents();
  }

 private:
  Notifier& notifier_;
  std::optional<Notifier::Pause> pause_;
  const Elements& elements_;
  ElementsKind before_;
  bool was_empty_;
};

}  // namespace morphic

#endif  // MORPHIC_ELEMENTS_INTERNAL_KIND_REPORT_H_
