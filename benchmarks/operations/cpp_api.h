// The members of ContainersApi, through the C++ interface.

#ifndef MORPHIC_BENCHMARKS_OPERATIONS_CPP_API_H_
#define MORPHIC_BENCHMARKS_OPERATIONS_CPP_API_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/types/span.h"
#include "morphic/benchmarks/object_model.h"
#include "morphic/benchmarks/operations/cases.h"
#include "morphic/objects/objects.h"

namespace morphic::benchmarks {

class CppApi : private Caller {
 public:
  using Name = Key;
  using Record = Object*;
  using List = Array*;
  using Queue = Array*;
  using Text = String*;

  CppApi() { vm_.set_caller(this); }

  template <typename T>
  T* Keep(T* cell) {
    Check(morphic::Push(vm_, kept_, Value(cell)));
    return cell;
  }
  Name Keep(Name name) { return Key::FromPointer(Keep(name.AsPointer<Cell>())); }
  uint32_t kept() { return kept_.length(); }
  void KeepOnly(uint32_t count) { SetLength(&kept_, count); }

  Name Intern(const std::string& text) { return Check(vm_.Intern(text)); }
  Record NewRecord() { return Check(records_.New(world_.object_prototype)); }
  Record Copy(Record record) {
    Record copy = NewRecord();
    if (TryCopyProperties(vm_, *copy, *record, CopyBy::kDefining)) return copy;
    Check(ForEachOwn(vm_, *record, {}, [&](PropertyKey key, OwnProperty own) {
      return Define(vm_, *copy, key, own.value);
    }));
    return copy;
  }

  template <size_t kPlace>
  int32_t Get(Record record, Name name) {
    return Integer(morphic::Get(vm_, *record, name, sites_.at<LoadSite>(kNamed + kPlace)));
  }
  template <size_t kPlace>
  int32_t GetSuper(Record start, Name name, Record receiver) {
    return Integer(
        GetFrom(vm_, *start, name, Value(receiver), sites_.at<LoadSite>(kNamed + kPlace)));
  }
  template <size_t kPlace>
  void Set(Record record, Name name, int32_t value) {
    Check(
        morphic::Set(vm_, *record, name, Value::Smi(value), sites_.at<StoreSite>(kNamed + kPlace)));
  }
  int32_t GetKeyed(Record record, Name name) {
    return Integer(morphic::Get(vm_, *record, name, sites_.at<KeyedLoadSite>(kKeyedLoad)));
  }
  void SetKeyed(Record record, Name name, int32_t value) {
    Check(morphic::Set(vm_, *record, name, Value::Smi(value),
                       sites_.at<KeyedStoreSite>(kKeyedStore)));
  }
  bool Has(Record record, Name name) {
    return Check(morphic::Has(vm_, *record, name, sites_.at<KeyedHasSite>(kHas)));
  }

  int32_t GetOwn(Record record, Name name) {
    return Check(morphic::GetOwn(vm_, *record, name)).value.as_smi();
  }
  void DefineConstant(Record record, Name name, int32_t value) {
    Check(DefineOwn(vm_, *record, name, {.value = Value::Smi(value)}));
  }
  void DefineGetter(Record record, Name name, int32_t value) {
    Check(DefineOwn(vm_, *record, name, {.getter = Value::Smi(value)}));
  }
  void Delete(Record record, Name name) { Check(morphic::Delete(vm_, *record, name)); }

  int64_t SumByEnumerating(Record record) {
    int64_t sum = 0;
    Enumerator keys = Check(Enumerator::Begin(vm_, *record, &sites_.at<EnumerationSite>(kKeys)));
    while (Check(keys.Next(vm_))) sum += Integer(keys.GetValue(vm_));
    return sum;
  }
  int64_t CountOwnKeys(Record record) {
    int64_t count = 0;
    Check(ForEachOwnKey(vm_, *record, {.symbols = true, .hidden = true}, [&](PropertyKey) {
      ++count;
      return Error::kNone;
    }));
    return count;
  }

  void Freeze(Record record) { Check(Restrict(vm_, *record, Integrity::kFrozen)); }
  bool IsFrozen(Record record) { return Check(HasIntegrity(vm_, *record, Integrity::kFrozen)); }
  void SetPrototype(Record record, Record above) {
    Check(morphic::SetPrototype(vm_, *record, above));
  }
  bool InheritsFrom(Record record, Record above) {
    return morphic::InheritsFrom(vm_, Value(record), *above, sites_.at<InstanceOfSite>(kInherits));
  }

  List NewList(uint32_t length = 0) {
    return Check(lists_.NewOfLength(world_.array_prototype, length));
  }
  Queue NewQueue() { return NewList(); }
  uint32_t Length(List list) { return list->length(); }
  void SetLength(List list, uint32_t length) { Check(morphic::SetLength(vm_, *list, length)); }
  int32_t At(List list, uint32_t index) {
    return Integer(GetElement(vm_, *list, index, sites_.at<IndexSite>(kIndex)));
  }
  void Put(List list, uint32_t index, int32_t value) {
    Check(SetElement(vm_, *list, index, Value::Smi(value), sites_.at<IndexSite>(kIndex)));
  }
  void Push(List list, int32_t value) { Check(morphic::Push(vm_, *list, Value::Smi(value))); }
  void Unshift(Queue queue, int32_t value) {
    Check(morphic::Unshift(vm_, *queue, {Value::Smi(value)}));
  }
  int32_t Pop(List list) { return Integer(morphic::Pop(vm_, *list)); }
  int32_t Shift(Queue queue) { return Integer(morphic::Shift(vm_, *queue)); }
  List Slice(List list, uint32_t begin, uint32_t end) {
    return Check(morphic::Slice(vm_, *list, begin, end));
  }
  List Splice(List list, uint32_t index, int32_t value) {
    return Check(morphic::Splice(vm_, *list, index, 1, {Value::Smi(value), Value::Smi(value)}));
  }
  void Fill(List list, int32_t value) {
    Check(morphic::Fill(vm_, *list, Value::Smi(value), 0, list->length()));
  }
  void CopyWithin(List list, uint32_t to, uint32_t from, uint32_t count) {
    Check(morphic::CopyWithin(vm_, *list, to, from, count));
  }
  int64_t IndexOf(List list, int32_t value) {
    return Check(morphic::IndexOf(vm_, *list, Value::Smi(value), 0, list->length())).value_or(0);
  }
  int64_t LastIndexOf(List list, int32_t value) {
    return Check(morphic::LastIndexOf(vm_, *list, Value::Smi(value), 0, list->length()))
        .value_or(0);
  }
  bool Includes(List list, int32_t value) {
    return Check(morphic::Includes(vm_, *list, Value::Smi(value), 0, list->length()));
  }
  int64_t SumByVisiting(List list) {
    int64_t sum = 0;
    Check(ForEach(vm_, *list, [&](uint32_t /*index*/, Value value) {
      sum += value.as_smi();
      return Error::kNone;
    }));
    return sum;
  }

  Text NewText(const std::string& utf8) { return Check(String::FromUtf8(vm_.heap(), utf8)); }
  void Append(Text& text, Text piece) { text = Check(String::Concat(vm_.heap(), *text, *piece)); }
  Text Substring(Text text, uint32_t begin, uint32_t end) {
    return Check(text->Substring(vm_.heap(), begin, end));
  }
  char LastLetter(Text text) { return Flat(text).latin1().back(); }
  std::string ToUtf8(Text text) { return text->ToUtf8(); }
  bool Equal(Text a, Text b) { return Check(StrictEquals(vm_.heap(), Value(a), Value(b))); }
  bool Precedes(Text a, Text b) { return Flat(a).Compare(Flat(b)) < 0; }

 private:
  Result<Value> Call(Vm& /*vm*/, Value function, Value /*receiver*/,
                     absl::Span<const Value> /*arguments*/) override {
    return function;
  }
  static int32_t Integer(Result<Value> result) {
    return Check(result).is_smi() ? result->as_smi() : 0;
  }
  String& Flat(Text text) {
    Check(text->Flatten(vm_.heap()));
    return *text;
  }

  World world_;
  Vm& vm_ = world_.vm();
  Array& kept_ = world_.EmptyArray();
  SiteBlock sites_ = vm_.caches().NewSites(kSiteCount).value();
  ObjectSite records_{vm_};
  ArraySite lists_{vm_};
};

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_OPERATIONS_CPP_API_H_
