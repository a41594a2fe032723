// The members of ContainersApi, through the C interface.

#ifndef MORPHIC_BENCHMARKS_OPERATIONS_C_API_H_
#define MORPHIC_BENCHMARKS_OPERATIONS_C_API_H_

#include <morphic/objects.h>

#include <cstddef>
#include <cstdint>
#include <string>

#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/operations/cases.h"

namespace morphic::benchmarks {

class CApi {
 public:
  using Name = morphic_value;
  using Record = morphic_value;
  using List = morphic_value;
  using Queue = morphic_value;
  using Text = morphic_value;

  CApi() {
    morphic_vm_options options = {};
    options.call = [](morphic_vm*, morphic_value function, morphic_value, const morphic_value*,
                      size_t, morphic_value* result) -> morphic_error {
      *result = function;
      return MORPHIC_OK;
    };
    Check(morphic_new_vm(&options, &vm_));
    Check(morphic_new_sites(morphic_vm_runtime(vm_), kSiteCount, &sites_));
    records_ = Ask<morphic_allocation_site*>(morphic_new_allocation_site);
    lists_ = Ask<morphic_allocation_site*>(morphic_new_allocation_site);
    kept_ = Ask(morphic_new_array_of_length, MORPHIC_NULL, 0, nullptr);
    handle_ = Ask<morphic_handle*>(morphic_new_handle, kept_, false);
    object_prototype_ = Keep(Ask(morphic_new_object, MORPHIC_NULL, nullptr));
    array_prototype_ = Keep(Ask(morphic_new_object, object_prototype_, nullptr));
  }
  CApi(const CApi&) = delete;
  CApi& operator=(const CApi&) = delete;
  ~CApi() {
    morphic_free_handle(vm_, handle_);
    morphic_free_allocation_site(vm_, records_);
    morphic_free_allocation_site(vm_, lists_);
    morphic_free_sites(sites_);
    morphic_free_vm(vm_);
  }

  morphic_value Keep(morphic_value value) {
    Check(morphic_push(vm_, kept_, value));
    return value;
  }
  uint32_t kept() { return Length(kept_); }
  void KeepOnly(uint32_t count) { SetLength(kept_, count); }

  Name Intern(const std::string& text) { return Ask(morphic_intern, text.data(), text.size()); }
  Record NewRecord() { return Ask(morphic_new_object, object_prototype_, records_); }
  Record Copy(Record record) {
    const Record copy = NewRecord();
    ForEachOwnKey(record, [&](Name name) { SetKeyed(copy, name, GetKeyed(record, name)); });
    return copy;
  }

  template <size_t kPlace>
  int32_t Get(Record record, Name name) {
    return Integer(Ask(morphic_get, record, name, sites_ + kNamed + kPlace));
  }
  template <size_t kPlace>
  int32_t GetSuper(Record start, Name name, Record receiver) {
    return Integer(Ask(morphic_get_from, start, name, receiver, sites_ + kNamed + kPlace));
  }
  template <size_t kPlace>
  void Set(Record record, Name name, int32_t value) {
    Check(morphic_set(vm_, record, name, morphic_smi(value), sites_ + kNamed + kPlace));
  }
  int32_t GetKeyed(Record record, Name name) {
    return Integer(Ask(morphic_get_keyed, record, name, sites_ + kKeyedLoad));
  }
  void SetKeyed(Record record, Name name, int32_t value) {
    Check(morphic_set_keyed(vm_, record, name, morphic_smi(value), sites_ + kKeyedStore));
  }
  bool Has(Record record, Name name) { return Ask<bool>(morphic_has, record, name, sites_ + kHas); }

  int32_t GetOwn(Record record, Name name) {
    return Integer(Ask<morphic_descriptor>(morphic_get_own, record, name).value);
  }
  void DefineConstant(Record record, Name name, int32_t value) {
    const morphic_descriptor constant = {morphic_smi(value), MORPHIC_HOLE, MORPHIC_HOLE, 0, 0};
    Check(morphic_define_own(vm_, record, name, &constant));
  }
  void DefineGetter(Record record, Name name, int32_t value) {
    const morphic_descriptor getter = {MORPHIC_HOLE, morphic_smi(value), MORPHIC_HOLE, 0, 0};
    Check(morphic_define_own(vm_, record, name, &getter));
  }
  void Delete(Record record, Name name) { Check(morphic_delete_own(vm_, record, name)); }

  int64_t SumByEnumerating(Record record) {
    int64_t sum = 0;
    auto keys = Ask<morphic_enumerator>(morphic_begin_enumeration, record, sites_ + kKeys);
    for (Name name = 0; (name = Ask(morphic_next_key, &keys)) != MORPHIC_HOLE;) {
      sum += GetKeyed(record, name);
    }
    return sum;
  }
  int64_t CountOwnKeys(Record record) {
    int64_t count = 0;
    ForEachOwnKey(record, [&](Name /*name*/) { ++count; });
    return count;
  }

  void Freeze(Record record) { Check(morphic_restrict_object(vm_, record, MORPHIC_FROZEN)); }
  bool IsFrozen(Record record) { return Ask<bool>(morphic_has_integrity, record, MORPHIC_FROZEN); }
  void SetPrototype(Record record, Record above) {
    Check(morphic_set_prototype(vm_, record, above));
  }
  bool InheritsFrom(Record record, Record above) {
    return morphic_inherits_from(vm_, record, above, sites_ + kInherits);
  }

  List NewList(uint32_t length = 0) {
    return Ask(morphic_new_array_of_length, array_prototype_, length, lists_);
  }
  Queue NewQueue() { return NewList(); }
  uint32_t Length(List list) {
    morphic_array_view view;
    Check(morphic_view_array(list, &view));
    return view.length;
  }
  void SetLength(List list, uint32_t length) { Check(morphic_set_length(vm_, list, length)); }
  int32_t At(List list, uint32_t index) {
    return Integer(Ask(morphic_get_element, list, index, sites_ + kIndex));
  }
  void Put(List list, uint32_t index, int32_t value) {
    Check(morphic_set_element(vm_, list, index, morphic_smi(value), sites_ + kIndex));
  }
  void Push(List list, int32_t value) { Check(morphic_push(vm_, list, morphic_smi(value))); }
  void Unshift(Queue queue, int32_t value) {
    const morphic_value item = morphic_smi(value);
    Check(morphic_unshift(vm_, queue, &item, 1));
  }
  int32_t Pop(List list) { return Integer(Ask(morphic_pop, list)); }
  int32_t Shift(Queue queue) { return Integer(Ask(morphic_shift, queue)); }
  List Slice(List list, uint32_t begin, uint32_t end) {
    return Ask(morphic_slice, list, begin, end);
  }
  List Splice(List list, uint32_t index, int32_t value) {
    const morphic_value items[] = {morphic_smi(value), morphic_smi(value)};
    return Ask(morphic_splice, list, index, 1, items, 2);
  }
  void Fill(List list, int32_t value) {
    Check(morphic_fill(vm_, list, morphic_smi(value), 0, Length(list)));
  }
  void CopyWithin(List list, uint32_t to, uint32_t from, uint32_t count) {
    Check(morphic_copy_within(vm_, list, to, from, count));
  }
  int64_t IndexOf(List list, int32_t value) {
    return Ask<int64_t>(morphic_index_of, list, morphic_smi(value), 0, Length(list));
  }
  int64_t LastIndexOf(List list, int32_t value) {
    return Ask<int64_t>(morphic_last_index_of, list, morphic_smi(value), 0, Length(list));
  }
  bool Includes(List list, int32_t value) {
    return Ask<bool>(morphic_includes, list, morphic_smi(value), 0, Length(list));
  }
  int64_t SumByVisiting(List list) {
    int64_t sum = 0;
    const auto add = [](void* total, uint32_t /*index*/, morphic_value value) -> morphic_error {
      *static_cast<int64_t*>(total) += morphic_as_smi(value);
      return MORPHIC_OK;
    };
    Check(morphic_for_each_element(vm_, list, add, &sum));
    return sum;
  }

  Text NewText(const std::string& utf8) {
    return Ask(morphic_new_string, utf8.data(), utf8.size());
  }
  void Append(Text& text, Text piece) { text = Ask(morphic_concat, text, piece); }
  Text Substring(Text text, uint32_t begin, uint32_t end) {
    return Ask(morphic_substring, text, begin, end);
  }
  char LastLetter(Text text) {
    const auto view = Ask<morphic_string_view>(morphic_view_string, text);
    return static_cast<const char*>(view.units)[view.length - 1];
  }
  std::string ToUtf8(Text text) {
    size_t bytes = 0;
    Check(morphic_to_utf8(text, nullptr, 0, &bytes));
    std::string utf8(bytes, '\0');
    Check(morphic_to_utf8(text, utf8.data(), bytes + 1, &bytes));
    return utf8;
  }
  bool Equal(Text a, Text b) { return Ask<bool>(morphic_strict_equals, a, b); }
  bool Precedes(Text a, Text b) { return Ask<int>(morphic_compare_strings, a, b) < 0; }

 private:
  static void Check(morphic_error error) {
    if (error != MORPHIC_OK) Require(false, morphic_error_message(error));
  }
  // Calls a function that takes the VM first, and puts its answer last.
  template <typename Answer = morphic_value>
  Answer Ask(auto function, auto... arguments) {
    Answer answer;
    Check(function(vm_, arguments..., &answer));
    return answer;
  }
  static int32_t Integer(morphic_value value) {
    return morphic_is_smi(value) ? morphic_as_smi(value) : 0;
  }
  template <typename Visit>
  void ForEachOwnKey(Record record, Visit visit) {
    const auto call = [](void* context, morphic_value key) -> morphic_error {
      (*static_cast<Visit*>(context))(key);
      return MORPHIC_OK;
    };
    Check(morphic_for_each_own_key(vm_, record, call, &visit));
  }

  morphic_vm* vm_ = nullptr;
  morphic_site* sites_ = nullptr;
  morphic_allocation_site* records_;
  morphic_allocation_site* lists_;
  morphic_value kept_;
  morphic_handle* handle_;
  morphic_value object_prototype_;
  morphic_value array_prototype_;
};

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_OPERATIONS_C_API_H_
