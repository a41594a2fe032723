// Objects, their properties and their prototypes, by the rules of ECMAScript's ordinary objects.
//
// A prototype is an object or MORPHIC_NULL. A `site` comes from morphic_new_sites, and serves one
// place in the host's code: always the same function and, unless that is keyed, the same name. Any
// site may be null, for an access that is not cached.

#ifndef MORPHIC_CAPI_OBJECTS_PROPERTIES_H_
#define MORPHIC_CAPI_OBJECTS_PROPERTIES_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/objects/vm.h"
#include "morphic/capi/sites.h"

MORPHIC_BEGIN_C

// One place in the host's code that makes objects or arrays. It learns how large they become.
typedef struct morphic_allocation_site morphic_allocation_site;

morphic_error morphic_new_allocation_site(morphic_vm* vm, morphic_allocation_site** site);
void morphic_free_allocation_site(morphic_vm* vm, morphic_allocation_site* site);

morphic_error morphic_new_object(morphic_vm* vm, morphic_value prototype,
                                 morphic_allocation_site* site, morphic_value* object);

// By a name that is written in the code. An absent property reads as undefined. A receiver may be
// any value but undefined and null.

// Looks from `start`, but gives a getter `receiver`, as `super.x` does.
morphic_error morphic_get_from(morphic_vm* vm, morphic_value start, morphic_value name,
                               morphic_value receiver, morphic_site* site, morphic_value* value);

MORPHIC_INLINE morphic_error morphic_get(morphic_vm* vm, morphic_value receiver, morphic_value name,
                                         morphic_site* site, morphic_value* value) {
  if (MORPHIC_LIKELY(site && morphic_is_cell(receiver))) {
    const morphic_cell* cell = morphic_as_cell(receiver);
    const morphic_handler handler = morphic_site_find(site, cell->map);
    if (morphic_is_field(handler) && morphic_handler_slot(handler) < cell->inline_slot_count) {
      *value = ((const morphic_value*)(cell + 1))[morphic_handler_slot(handler)];
      return MORPHIC_OK;
    }
    if (morphic_is_constant(handler)) {
      *value = morphic_handler_word(handler);
      return MORPHIC_OK;
    }
  }
  return morphic_get_from(vm, receiver, name, receiver, site, value);
}

// An assignment, which an inherited setter or read-only property intercepts.
morphic_error morphic_set(morphic_vm* vm, morphic_value receiver, morphic_value name,
                          morphic_value value, morphic_site* site);
// Looks from `start`, but writes to `receiver`, as `super.x = v` does.
morphic_error morphic_set_from(morphic_vm* vm, morphic_value start, morphic_value name,
                               morphic_value value, morphic_value receiver, morphic_site* site);
// Makes a plain own property whatever is inherited, as a literal does.
morphic_error morphic_define(morphic_vm* vm, morphic_value object, morphic_value name,
                             morphic_value value, morphic_site* site);
// An absent one is MORPHIC_ERROR_NO_SUCH_KEY.
morphic_error morphic_get_global(morphic_vm* vm, morphic_value global, morphic_value name,
                                 morphic_site* site, morphic_value* value);

// By any key. The site caches names; to have indices cached, use the functions of arrays.h.

morphic_error morphic_get_keyed(morphic_vm* vm, morphic_value receiver, morphic_value key,
                                morphic_site* site, morphic_value* value);
morphic_error morphic_set_keyed(morphic_vm* vm, morphic_value receiver, morphic_value key,
                                morphic_value value, morphic_site* site);
morphic_error morphic_has(morphic_vm* vm, morphic_value object, morphic_value key,
                          morphic_site* site, bool* has);

// Own properties.

// A value or a getter and setter. What is MORPHIC_HOLE is not given.
typedef struct morphic_descriptor {
  morphic_value value;
  morphic_value getter;
  morphic_value setter;
  uint8_t attributes;  // Of MORPHIC_READ_ONLY, MORPHIC_HIDDEN and MORPHIC_PERMANENT.
  uint8_t given;       // Which of those three `attributes` speaks for.
} morphic_descriptor;

// An absent one is MORPHIC_ERROR_NO_SUCH_KEY.
morphic_error morphic_get_own(morphic_vm* vm, morphic_value object, morphic_value key,
                              morphic_descriptor* descriptor);
// What is not given stays as it is; a new property has each attribute that is not given.
morphic_error morphic_define_own(morphic_vm* vm, morphic_value object, morphic_value key,
                                 const morphic_descriptor* descriptor);
// Succeeds if the key is absent.
morphic_error morphic_delete_own(morphic_vm* vm, morphic_value object, morphic_value key);

// An error from it ends the walk. It may change anything.
typedef morphic_error morphic_key_visitor(void* context, morphic_value key);

// Indices in ascending order, then strings and then symbols, each in order of insertion.
morphic_error morphic_for_each_own_key(morphic_vm* vm, morphic_value object,
                                       morphic_key_visitor* visit, void* context);

// The enumerable keys of an object and its chain, as `for-in` gives them. It is plain data. On the
// stack it needs nothing; anywhere else, its owner calls morphic_visit_enumerator.
typedef struct morphic_enumerator {
  uint64_t opaque[4];
} morphic_enumerator;

morphic_error morphic_begin_enumeration(morphic_vm* vm, morphic_value object, morphic_site* site,
                                        morphic_enumerator* enumerator);
// Gives MORPHIC_HOLE at the end.
morphic_error morphic_next_key(morphic_vm* vm, morphic_enumerator* enumerator, morphic_value* key);
void morphic_visit_enumerator(morphic_tracer* tracer, const morphic_enumerator* enumerator);

// Prototypes and integrity.

morphic_value morphic_prototype_of(const morphic_vm* vm, morphic_value value);
morphic_error morphic_set_prototype(morphic_vm* vm, morphic_value object, morphic_value prototype);
// For strings, symbols, numbers, booleans, or a type of the host's that is not an object.
morphic_error morphic_set_primitive_prototype(morphic_vm* vm, morphic_type type,
                                              morphic_value prototype);
// The core of `instanceof`.
bool morphic_inherits_from(morphic_vm* vm, morphic_value value, morphic_value prototype,
                           morphic_site* site);

morphic_error morphic_restrict_object(morphic_vm* vm, morphic_value object,
                                      morphic_integrity level);
morphic_error morphic_has_integrity(morphic_vm* vm, morphic_value object, morphic_integrity level,
                                    bool* has);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_OBJECTS_PROPERTIES_H_
