// Layout, keys, primitives, the host's types, and how values are shown.

#include <cstdint>
#include <string>
#include <vector>

#include "tests/objects/vm_fixture.h"

namespace morphic {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using testing::HasElementsKind;
using testing::HasKeys;
using ::testing::MatchesRegex;
using testing::Misses;
using ::testing::Not;
using ::testing::PrintToString;

class OwnWalkTest : public VmFixture {
 protected:
  std::vector<std::string> Walk(Object& object, KeyFilter filter) {
    std::vector<std::string> names;
    const auto note = [&](PropertyKey key) {
      names.push_back(NameOf(key));
      return kOk;
    };
    EXPECT_EQ(ForEachOwnKey(vm_, object, filter, note), kOk);
    return names;
  }
};

TEST_F(OwnWalkTest, FilterChoosesAmongTheKeysInTheirOrder) {
  Array& array = MakeArray({Smi(1), Value::Hole(), Smi(3)});
  Put(array, heap_.New<Symbol>(Text("s"))->key(), 4);
  Put(array, x_, 5);

  EXPECT_THAT(Walk(array, {}), ElementsAre("0", "2", "x"));
  EXPECT_THAT(Walk(array, {.strings = false, .symbols = true}), ElementsAre("Symbol(s)"));
  EXPECT_EQ(Walk(array, {.symbols = true, .hidden = true}), KeysOf(array));
  Put(array, Index(4'000'000'000), 6);
  EXPECT_THAT(Walk(array, {}), ElementsAre("0", "2", "4000000000", "x"));
}

TEST_F(OwnWalkTest, VisitsTheFirstKeysWithTheirPresentValues) {
  for (const bool is_owned : {false, true}) {
    Object& object = Make({{"x", 1}, {"y", 2}, {"z", 3}});
    ASSERT_TRUE(!is_owned || vm_.maps().MakeOwned(object.map_field()).ok());
    std::vector<Value> values;

    const Error error = ForEachOwn(vm_, object, {}, [&](PropertyKey /*key*/, OwnProperty own) {
      values.push_back(own.value);
      Put(object, Name("z"), 30);
      Put(object, Name("added"), 4);
      heap_.CollectFull();
      return Delete(vm_, object, Name("y"));
    });

    EXPECT_EQ(error, kOk);
    EXPECT_THAT(values, ElementsAre(Smi(1), Value::Hole(), Smi(30)));
  }
}

TEST_F(OwnWalkTest, CopyHasTheValuesAndGoesItsOwnWay) {
  for (const bool is_owned : {false, true}) {
    Object& source = Make({{"x", 1}, {"y", 2}});
    ASSERT_TRUE(!is_owned || vm_.maps().MakeOwned(source.map_field()).ok());
    Object& copy = Make();

    ASSERT_TRUE(TryCopyProperties(vm_, copy, source, CopyBy::kDefining));
    ASSERT_EQ(Delete(vm_, source, x_), kOk);

    EXPECT_THAT(copy, HasKeys("x", "y"));
    EXPECT_EQ(Read(copy, Name("y")), Smi(2));
  }
}

TEST_F(OwnWalkTest, CopyDeclinesWhatItWouldGetWrong) {
  Object& parent = Make();
  Object& source = Make({{"x", 1}}, &parent);
  PutAccessor(parent, x_, [](Value, Value) { return Value(); });

  EXPECT_FALSE(TryCopyProperties(vm_, Heir(parent), source, CopyBy::kAssigning));
  EXPECT_FALSE(TryCopyProperties(vm_, Make(), source, CopyBy::kDefining));
  EXPECT_FALSE(TryCopyProperties(vm_, Make({{"y", 2}}, &parent), source, CopyBy::kDefining));
  EXPECT_TRUE(TryCopyProperties(vm_, Heir(parent), source, CopyBy::kDefining));
  ASSERT_EQ(DefineOwn(vm_, source, x_, {.enumerable = false}), kOk);
  EXPECT_FALSE(TryCopyProperties(vm_, Heir(parent), source, CopyBy::kDefining));
}

using LayoutTest = VmFixture;

TEST_F(LayoutTest, ObjectLikeAnotherHasItsMapAndNoSpareSlot) {
  const Object& model = Make({{"x", 1}, {"y", 2}});

  Object& like = *NewObjectLike(vm_, model, {Smi(3), Smi(4)}).value();

  EXPECT_EQ(like.map(), model.map());
  EXPECT_EQ(like.inline_slot_count(), 2U);
  EXPECT_EQ(Read(like, Name("y")), Smi(4));
}

TEST_F(LayoutTest, RoomIsInlineUpToTheLimit) {
  EXPECT_EQ(NewObjectWithRoom(vm_, nullptr, 20).value()->inline_slot_count(), 20U);
  EXPECT_EQ(NewObjectWithRoom(vm_, nullptr, 999).value()->inline_slot_count(),
            Object::kMaxInlineSlots);
}

TEST_F(LayoutTest, PointIs24Bytes) {
  ObjectSite site(vm_);
  const Key keys[] = {x_, Name("y")};
  const Object* point = site.New(nullptr, keys, {Smi(1), Smi(2)}).value();

  EXPECT_THAT(point, HasKeys("x", "y"));
  EXPECT_FALSE(point->has_link_slot());
  EXPECT_EQ(Object::BytesFor(point->inline_slot_count()), 24U);
}

TEST_F(LayoutTest, OverflowSlotsKeepTheirValuesThroughCollections) {
  Object& object = Make();
  for (int i = 0; i < 200; ++i) {
    ASSERT_EQ(Define(vm_, object, Name("k" + std::to_string(i)), Text(std::to_string(i))), kOk);
    if (i % 7 == 0) heap_.CollectMinor();
  }
  heap_.CollectFull();

  EXPECT_TRUE(object.has_link_slot());
  for (int i = 0; i < 200; ++i) {
    EXPECT_EQ(As<String>(Read(object, Name("k" + std::to_string(i))))->ToUtf8(), std::to_string(i));
  }
}

TEST_F(LayoutTest, DeletingGivesOverflowSlotsBack) {
  Object& object = Make();
  for (int i = 0; i < 100; ++i) Put(object, Name("k" + std::to_string(i)), i);
  for (int i = 0; i < 99; ++i) ASSERT_EQ(Delete(vm_, object, Name("k" + std::to_string(i))), kOk);

  EXPECT_LT(object.slot_capacity(), 50U);
  EXPECT_EQ(Read(object, Name("k99")), Smi(99));
}

TEST_F(LayoutTest, FirstElementDisplacesNoProperty) {
  Object& object = Make({{"a", 1}, {"b", 2}, {"c", 3}, {"d", 4}});
  ASSERT_EQ(object.inline_slot_count(), 4U);

  Put(object, Index(0), 5);

  EXPECT_EQ(Read(object, Name("d")), Smi(4));
  EXPECT_THAT(object, HasElementsKind(ElementsKind::kPackedSmi));
}

using KeyTest = VmFixture;

TEST_F(KeyTest, IndicesComeFirstAndSymbolsLast) {
  Object& object = Make();
  Put(object, heap_.New<Symbol>(Text("s"))->key(), 0);
  Put(object, Name("b"), 0);
  Put(object, Index(PropertyKey::kMaxIndex), 0);
  Put(object, Name("a"), 0);
  Put(object, Index(2), 0);

  EXPECT_THAT(KeysOf(object), ElementsAre("2", "4294967294", "b", "a", "Symbol(s)"));
}

TEST_F(KeyTest, SymbolsWithOneDescriptionDiffer) {
  Object& object = Make();
  const Key first = heap_.New<Symbol>(Text("x"))->key();
  Put(object, first, 1);

  EXPECT_EQ(Read(object, first), Smi(1));
  EXPECT_EQ(Read(object, heap_.New<Symbol>(Text("x"))->key()), kUndefined);
  EXPECT_EQ(Read(object, x_), kUndefined);
}

TEST_F(KeyTest, OnlyCanonicalDigitsAreAnIndex) {
  const auto key = [&](const char* text) {
    return vm_.ToPropertyKey(*As<String>(Text(text))).value();
  };
  EXPECT_TRUE(key("0") == Index(0));
  EXPECT_TRUE(key("4294967294") == Index(PropertyKey::kMaxIndex));
  for (const char* name : {"", "01", "-0", "+1", "1.0", "1 ", "4294967295", "4294967296"}) {
    EXPECT_FALSE(key(name).is_index()) << name;
  }
}

using PrimitiveTest = VmFixture;

TEST_F(PrimitiveTest, EachTypeReadsItsOwnPrototype) {
  vm_.SetPrimitivePrototype(kNumberType, &Make({{"x", 1}}));
  vm_.SetPrimitivePrototype(String::kType, &Make({{"x", 2}}));
  vm_.SetPrimitivePrototype(Symbol::kType, &Make({{"x", 3}}));
  auto& site = NewSite<LoadSite>();

  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(*Get(vm_, Value::Double(0.5), x_, site), Smi(1));
    EXPECT_EQ(*Get(vm_, Text("a"), x_, site), Smi(2));
    EXPECT_EQ(*Get(vm_, Value(heap_.New<Symbol>()), x_, site), Smi(3));
    EXPECT_EQ(*Get(vm_, Value::Boolean(true), x_, site), kUndefined);
  }
}

TEST_F(PrimitiveTest, NewPrototypeIsSeenByAWarmSite) {
  auto& site = NewSite<LoadSite>();
  ASSERT_EQ(*Get(vm_, Smi(7), x_, site), kUndefined);

  vm_.SetPrimitivePrototype(kNumberType, &Make({{"x", 1}}));

  EXPECT_EQ(*Get(vm_, Smi(7), x_, site), Smi(1));
}

TEST_F(PrimitiveTest, GetterGetsThePrimitiveItself) {
  Object& prototype = Make();
  PutAccessor(prototype, x_, [](Value receiver, Value) { return receiver; });
  vm_.SetPrimitivePrototype(kNumberType, &prototype);
  auto& site = NewSite<LoadSite>();

  EXPECT_EQ(*Get(vm_, Smi(7), x_, site), Smi(7));
  EXPECT_EQ(*Get(vm_, Smi(8), x_, site), Smi(8));
}

TEST_F(PrimitiveTest, CachedLengthIsEachStringsOwn) {
  auto& site = NewSite<LoadSite>();
  ASSERT_EQ(*Get(vm_, Text("ab"), vm_.length_key(), site), Smi(2));

  EXPECT_THAT([&] { EXPECT_EQ(*Get(vm_, Text("abc"), vm_.length_key(), site), Smi(3)); },
              Misses(0));
}

TEST_F(PrimitiveTest, AssignmentIsRefused) {
  EXPECT_EQ(Set(vm_, Smi(1), x_, Smi(2), NewSite<StoreSite>()), Error::kNotAnObject);
  EXPECT_EQ(SetElement(vm_, Text("a"), 0, Smi(2), NewSite<IndexSite>()), Error::kReadOnly);
}

TEST_F(PrimitiveTest, UndefinedAndNullHaveNoProperties) {
  for (Value value : {kUndefined, Value::Null()}) {
    EXPECT_EQ(Get(vm_, value, x_, NewSite<LoadSite>()).error(), Error::kNotAnObject);
    EXPECT_EQ(GetElement(vm_, value, 0, NewSite<IndexSite>()).error(), Error::kNotAnObject);
    EXPECT_EQ(Set(vm_, value, x_, Smi(1), NewSite<StoreSite>()), Error::kNotAnObject);
  }
}

struct Box : ObjectWithSlots<2> {
  static constexpr CellType kType = kHostObject<0>;
  static constexpr const char* kName = "Box";
  Box(MapId map, Value first_content) : ObjectWithSlots(kType, map), content(first_content) {}
  void Trace(Tracer& tracer) const { tracer.Visit(content); }
  Value content;
};

using HostTypeTest = VmFixture;

TEST_F(HostTypeTest, PropertiesAndElementsLeaveItsFieldsAlone) {
  Box& box = *vm_.New<Box>(nullptr, Text("kept")).value();
  for (const char* name : {"a", "b", "c", "x"}) Put(box, Name(name), 1);
  Put(box, Index(0), 2);
  heap_.CollectFull();

  EXPECT_EQ(As<String>(box.content)->ToUtf8(), "kept");
  EXPECT_EQ(*Get(vm_, box, x_, NewSite<LoadSite>()), Smi(1));
  EXPECT_EQ(*GetElement(vm_, box, 0, NewSite<IndexSite>()), Smi(2));
}

TEST_F(HostTypeTest, SharesNoMapWithAnotherType) {
  Object& prototype = Make();
  Box& box = *vm_.New<Box>(nullptr, Value()).value();
  ASSERT_EQ(SetPrototype(vm_, box, &prototype), kOk);

  EXPECT_NE(box.map(), Heir(prototype).map());
  EXPECT_EQ(box.map(), vm_.New<Box>(&prototype, Value()).value()->map());
}

// Shows the content of a Box, unless it is undefined, as `x` and as element 0.
class HooksTest : public VmFixture, private PropertyHooks {
 protected:
  HooksTest() { vm_.SetHooks(Box::kType, this); }
  Box& MakeBox(Value content, Object* prototype = nullptr) {
    return *vm_.New<Box>(prototype, content).value();
  }

 private:
  bool ClaimsName(Key name) const override { return name == x_; }
  bool ClaimsIndices() const override { return true; }
  Result<OwnProperty> GetOwn(Vm& /*vm*/, Object& object, PropertyKey key) override {
    const Value content = static_cast<Box&>(object).content;
    if (content.is_null()) return Error::kThrown;
    const bool is_there = !content.is_undefined() && (key == x_ || key == Index(0));
    return is_there ? OwnProperty{content} : OwnProperty();
  }
  Error DefineOwn(Vm& /*vm*/, Object& object, PropertyKey /*key*/,
                  const PropertyDescriptor& descriptor) override {
    static_cast<Box&>(object).content = *descriptor.value;
    heap_.WriteBarrier(object, *descriptor.value);
    return kOk;
  }
  Error AppendKeys(Vm& /*vm*/, Object& object, RootedVector<PropertyKey>& keys) override {
    return static_cast<Box&>(object).content.is_undefined() ? kOk : keys.Append(x_);
  }
};

TEST_F(HooksTest, StoredIndexComesBeforeAClaimedName) {
  Box& box = MakeBox(Smi(1));
  Put(box, Name("y"), 2);
  ASSERT_EQ(OrdinaryDefineOwn(vm_, box, Index(5), PropertyDescriptor::Data(Smi(3))), kOk);

  EXPECT_THAT(KeysOf(box), ElementsAre("5", "x", "y"));
}

TEST_F(HooksTest, ClaimedNameIsAskedForEachTime) {
  Box& box = MakeBox(Smi(1));
  auto& site = NewSite<LoadSite>();
  ASSERT_EQ(*Get(vm_, box, x_, site), Smi(1));

  box.content = Smi(2);

  EXPECT_EQ(*Get(vm_, box, x_, site), Smi(2));
}

TEST_F(HooksTest, OtherNamesAreCached) {
  Box& box = MakeBox(Smi(1));
  const Key y = Name("y");
  Put(box, y, 3);
  auto& site = NewSite<LoadSite>();
  ASSERT_EQ(*Get(vm_, box, y, site), Smi(3));

  EXPECT_THAT([&] { return Get(vm_, box, y, site); }, Misses(0));
}

TEST_F(HooksTest, AbsenceInAHookedPrototypeIsNotCached) {
  Box& box = MakeBox(kUndefined);
  Array& heir = MakeArray({}, &box);
  auto& load = NewSite<LoadSite>();
  auto& has = NewSite<HasSite>();
  auto& index = NewSite<IndexSite>();
  auto& keys = NewSite<EnumerationSite>();
  ASSERT_EQ(*Get(vm_, heir, x_, load), kUndefined);
  ASSERT_FALSE(*Has(vm_, heir, x_, has));
  ASSERT_EQ(*GetElement(vm_, heir, 0, index), kUndefined);
  ASSERT_THAT(Remaining(*Enumerator::Begin(vm_, heir, &keys)), ElementsAre());

  box.content = Smi(1);

  EXPECT_EQ(*Get(vm_, heir, x_, load), Smi(1));
  EXPECT_TRUE(*Has(vm_, heir, x_, has));
  EXPECT_EQ(*GetElement(vm_, heir, 0, index), Smi(1));
  EXPECT_THAT(Remaining(*Enumerator::Begin(vm_, heir, &keys)), ElementsAre("x"));
}

TEST_F(HooksTest, EveryAssignmentReachesTheHooks) {
  Box& box = MakeBox(kUndefined);
  auto& named = NewSite<StoreSite>();
  auto& indexed = NewSite<IndexSite>();

  for (int i = 0; i < 6; i += 2) {
    ASSERT_EQ(Set(vm_, box, x_, Smi(i), named), kOk);
    EXPECT_EQ(box.content, Smi(i));
    ASSERT_EQ(SetElement(vm_, box, 0, Smi(i + 1), indexed), kOk);
    EXPECT_EQ(box.content, Smi(i + 1));
  }
}

TEST_F(HooksTest, TheirKeysComeFirst) {
  Box& box = MakeBox(Smi(1));
  Put(box, Name("a"), 0);

  EXPECT_THAT(KeysOf(box), ElementsAre("x", "a"));
}

TEST_F(HooksTest, TheirErrorEndsTheAccess) {
  Object& heir = Heir(MakeBox(Value::Null()));

  EXPECT_EQ(Get(vm_, heir, x_, NewSite<LoadSite>()).error(), Error::kThrown);
  EXPECT_EQ(Set(vm_, heir, x_, Smi(1), NewSite<StoreSite>()), Error::kThrown);
  EXPECT_THAT(KeysOf(heir), ElementsAre());
}

using DebugPrintTest = VmFixture;

TEST_F(DebugPrintTest, TellsSmisFromDoubles) {
  EXPECT_EQ(DebugPrint(vm_, Smi(1)), "1 (SMI)");
  EXPECT_EQ(DebugPrint(vm_, Value::Double(-0.0)), "-0 (double)");
  EXPECT_EQ(DebugPrint(vm_, Value::Null()), "null");
}

TEST_F(DebugPrintTest, ShowsMapKindElementsAndAttributes) {
  Array& array = MakeArray({Value::Double(0.5), Value::Hole(), Smi(2)});
  ASSERT_EQ(DefineOwn(vm_, array, x_, PropertyDescriptor::Data(Text("a"), Attributes::kReadOnly)),
            kOk);

  EXPECT_EQ(DebugPrint(vm_, Value(&array)),
            "Array (map " + std::to_string(array.map().number()) +
                ", holey double, length 3) [0.5, <hole>, 2] {x: \"a\" (read-only)}");
}

TEST_F(DebugPrintTest, RunsNoGetterAndFollowsNoCycle) {
  Object& object = Make();
  PutAccessor(object, x_, [](Value, Value) { return ADD_FAILURE(), Value(); });
  ASSERT_EQ(Define(vm_, object, Name("self"), Value(&object)), kOk);

  EXPECT_THAT(DebugPrint(vm_, Value(&object)),
              EndsWith("{x: <Accessor> (hidden), self: <Object>}"));
}

TEST_F(DebugPrintTest, ShortensALongArray) {
  Array& array = *NewArrayOfLength(vm_, nullptr, 1000).value();
  ASSERT_EQ(Fill(vm_, array, Smi(1), 0, 1000), kOk);

  EXPECT_THAT(DebugPrint(vm_, Value(&array)), EndsWith("1, ... 968 more]"));
}

using ObjectMatchersTest = VmFixture;

TEST_F(ObjectMatchersTest, KindIsMatchedThroughAnyFormOfAnObject) {
  Array& array = MakeArray({Smi(1)});
  const auto is_smi = HasElementsKind(ElementsKind::kPackedSmi);

  EXPECT_THAT(array, is_smi);
  EXPECT_THAT(&array, is_smi);
  EXPECT_THAT(Value(&array), is_smi);
  EXPECT_THAT(array, Not(HasElementsKind(ElementsKind::kHoleySmi)));
  EXPECT_THAT(Make(), Not(is_smi));
  EXPECT_THAT(Smi(1), Not(is_smi));
}

TEST_F(ObjectMatchersTest, FailureNamesTheKindFound) {
  ::testing::StringMatchResultListener listener;

  EXPECT_FALSE(
      ExplainMatchResult(HasElementsKind(ElementsKind::kDictionary), MakeArray(), &listener));

  EXPECT_EQ(listener.str(), "whose elements are packed SMI");
}

TEST_F(ObjectMatchersTest, ObjectsPrintAsDebugPrintShowsThem) {
  Array& array = MakeArray({Smi(1)});
  const std::string text = DebugPrint(vm_, Value(&array));

  EXPECT_EQ(PrintToString(array), text);
  EXPECT_EQ(PrintToString(&array), text);
  EXPECT_EQ(PrintToString(Value(&array)), text);
  EXPECT_EQ(PrintToString(ElementsKind::kHoleyDouble), "holey double");
}

TEST_F(ObjectMatchersTest, WithoutItsVmACellPrintsAsAnAddress) {
  const testing::Inspector plain(vm_.caches());

  EXPECT_THAT(PrintToString(&Make()), MatchesRegex("cell at 0x[0-9a-f]+"));
  EXPECT_EQ(PrintToString(Smi(3)), "3 (SMI)");
}

}  // namespace
}  // namespace morphic
