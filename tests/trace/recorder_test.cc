#include "morphic/trace/recorder.h"

#include <morphic/trace.h>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/ic/call_site.h"
#include "morphic/testing/event_log.h"
#include "morphic/testing/fake_host.h"

namespace morphic::trace {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using testing::FakeObject;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

// The least that a host can supply: the names of its keys, and a line for each site.
class RecorderTest : public ::testing::Test, private Host {
 protected:
  void Start(size_t max_rows = Options().max_rows) {
    const Options options = {.log = [this](std::string_view line) { log_ += line; },
                             .log_topics = ~0U,
                             .sample_period = {},
                             .max_rows = max_rows};
    recorder_.emplace(vm_.runtime(), static_cast<Host&>(*this), options);
    source_ = recorder_->AddSource("a.lang");
  }

  template <typename Kind>
  Kind& SiteAt(uint32_t line) {
    Kind& site = vm_.NewSite<Kind>();
    lines_[&site] = line;
    return site;
  }

  // Each key is added by a site of its own on that line.
  FakeObject& Build(uint32_t line, const std::vector<std::string>& names) {
    FakeObject& object = vm_.NewObject();
    for (const std::string& name : names) {
      names_[vm_.Intern(name).word()] = name;
      vm_.Store(SiteAt<StoreSite>(line), object, name, 1);
    }
    return object;
  }

  testing::FakeHost vm_;
  std::map<const Site*, uint32_t> lines_;
  std::string log_;
  uint32_t source_ = 0;

 private:
  std::string NameOfKey(Key key) override { return names_.at(key.word()); }
  Place PlaceOfSite(const Site& site) override { return {source_, lines_.at(&site), 1}; }

  std::map<uintptr_t, std::string> names_;

 protected:
  std::optional<Recorder> recorder_;
};

TEST_F(RecorderTest, KeysAndSitesAloneGiveAFindingWithItsLines) {
  Start();
  auto& site = SiteAt<LoadSite>(12);
  vm_.Load(site, Build(3, {"x", "y"}), "x");
  EXPECT_THAT(recorder_->Findings(), IsEmpty());

  vm_.Load(site, Build(7, {"y", "x"}), "x");

  const std::vector<Finding> findings = recorder_->Findings();
  ASSERT_THAT(findings, SizeIs(1));
  EXPECT_EQ(
      findings[0].cause,
      "`.x` at a.lang:12 sees 2 shapes that differ only in the order of `x` and `y`, built at "
      "a.lang:3 and a.lang:7.");
  EXPECT_GT(findings[0].cost.count(), 0);
}

TEST_F(RecorderTest, AMapThatDiesIsNotConfusedWithTheNextOfItsId) {
  Start();
  FakeObject& first = Build(1, {"old"});
  const MapId id = first.map;
  vm_.Drop(first);
  vm_.Collect();
  ASSERT_FALSE(vm_.maps().IsLive(id)) << "the recorder keeps it alive";

  ASSERT_EQ(Build(2, {"new", "child"}).map, MapId(id.number() + 1));

  EXPECT_THAT(recorder_->Text(Output::kGraphviz),
              AllOf(HasSubstr("m1 [label=\"#2 + old\\na.lang:1\"]"),
                    HasSubstr("m2 [label=\"#2 + new\\na.lang:2\"]"), HasSubstr("m2 -> m3")));
}

TEST_F(RecorderTest, ASiteAtAnOldAddressIsPlacedAnew) {
  Start();
  FakeObject& object = Build(1, {"x"});
  auto& site = SiteAt<LoadSite>(5);
  vm_.Load(site, object, "x");
  vm_.caches().Reset(site);
  lines_[&site] = 6;

  vm_.Load(site, object, "x");

  EXPECT_THAT(log_, HasSubstr("a.lang:6:1: ic load x: uninitialised -> monomorphic (first use)"));
}

TEST_F(RecorderTest, APolymorphicCallSiteHasSeveralTargets) {
  Start();
  auto& site = SiteAt<CallSite>(4);
  for (int i = 0; i < 2; ++i) NoteCall(vm_.caches(), site, vm_.maps().NewRoot().value());

  EXPECT_THAT(recorder_->Findings(),
              ElementsAre(Field(&Finding::kind, Finding::Kind::kSeveralTargets)));
}

TEST_F(RecorderTest, WhatDoesNotFitIsCountedAndTakesNoRoom) {
  Start(/*max_rows=*/10);
  const auto grow = [&](uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; ++i) Build(i, {"key" + std::to_string(i)});
    return recorder_->Text(Output::kExplorer).size() + recorder_->Text(Output::kTraceEvents).size();
  };
  EXPECT_THAT(recorder_->Text(Output::kReport), Not(HasSubstr("Dropped")));
  const size_t bytes_when_full = grow(1, 100);

  EXPECT_LT(grow(100, 1001), bytes_when_full + 200);  // Only numbers may have grown.
  for (const Output output : {Output::kProfile, Output::kReport, Output::kExplorer,
                              Output::kTraceEvents, Output::kGraphviz}) {
    EXPECT_THAT(recorder_->Text(output), HasSubstr("991 maps, 990 misses of further sites"));
  }
  EXPECT_THAT(log_, HasSubstr("{key1000}"));
}

TEST_F(RecorderTest, BytesThatAreNotTextAreEscaped) {
  Start();
  Build(1, {std::string("\0\n\xff\xed\xa0\x80é\xc3", 9)});

  EXPECT_THAT(log_, HasSubstr(R"({\x00\n\xff\ud800é\xc3})"));
}

TEST_F(RecorderTest, AnObserverHearsTheSameWithARecorderAsWithout) {
  vm_.NewObject();  // The first makes a root.
  const testing::EventLog events(vm_.runtime());
  Build(1, {"a"});
  const size_t without = events.events().size();
  Start();

  Build(2, {"b"});

  EXPECT_THAT(events.events(), SizeIs(2 * without));
  EXPECT_THAT(log_, HasSubstr("{b}"));
}

class CRecorderTest : public ::testing::Test {
 protected:
  CRecorderTest() { EXPECT_EQ(morphic_new_runtime(nullptr, &runtime_), MORPHIC_OK); }
  ~CRecorderTest() override {
    morphic_free_recorder(recorder_);
    morphic_free_runtime(runtime_);
  }

  static morphic_trace_host LeastHost() {
    morphic_trace_host host = {};
    host.name_of_key = [](void*, morphic_key) { return morphic_text{"x", 1}; };
    host.place_of_site = [](void*, const morphic_site*) { return morphic_place{}; };
    return host;
  }

  morphic_runtime* runtime_ = nullptr;
  morphic_recorder* recorder_ = nullptr;
};

TEST_F(CRecorderTest, MistakesAreErrors) {
  const morphic_trace_host empty = {};
  const morphic_trace_host host = LeastHost();
  EXPECT_EQ(morphic_new_recorder(runtime_, &empty, nullptr, &recorder_),
            MORPHIC_ERROR_INVALID_TRACE_HOST);
  ASSERT_EQ(morphic_new_recorder(runtime_, &host, nullptr, &recorder_), MORPHIC_OK);
  EXPECT_EQ(morphic_new_recorder(runtime_, &host, nullptr, &recorder_),
            MORPHIC_ERROR_ALREADY_RECORDED);
}

TEST_F(CRecorderTest, LogsOnlyTheTopicsAskedFor) {
  std::string log;
  morphic_trace_options options = {};
  options.log = {[](void* text, const char* bytes, size_t length) {
                   static_cast<std::string*>(text)->append(bytes, length);
                 },
                 &log};
  options.log_topics = MORPHIC_LOG_UNDONE;
  const morphic_trace_host host = LeastHost();
  ASSERT_EQ(morphic_new_recorder(runtime_, &host, &options, &recorder_), MORPHIC_OK);
  const morphic_place place = {morphic_add_source(recorder_, "a.lang", {}), 2, 3};

  morphic_note_specialised(recorder_, place, "call", "inlined");
  morphic_note_undone(recorder_, place, "inlined", "call", "a second target");

  EXPECT_EQ(log, "a.lang:2:3: deopt inlined -> call: a second target\n");
}

}  // namespace
}  // namespace morphic::trace
