#include "morphic/ic/site_block.h"

#include "morphic/ic/internal/site_machine.h"

namespace morphic {

void SiteBlock::Free() { header_->machine->FreeBlock(*header_); }

}  // namespace morphic
