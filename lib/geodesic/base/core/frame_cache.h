// Caches work from one frame of a film for the next. A cached result has the same bits as a recomputed one.
#pragma once

#include <any>
#include <map>
#include <utility>

#include "geodesic/base/core/section.h"

namespace geodesic::internal {

/// Keeps only the latest result under each name, so it does not grow with the number of frames. It is not
/// thread-safe.
class FrameCache {
 public:
  /// Returns the result cached under `name` if its key matches, and otherwise calls `make` and caches that.
  /// `key` must cover everything that `make` depends on, and a name must always hold the same type. If
  /// `cache` is null, nothing is kept.
  template <class Make, class Value = std::invoke_result_t<Make>>
  static std::shared_ptr<Value> get_or_make(FrameCache* cache, const std::string& name,
                                            const std::string& key, const Make& make) {
    Entry uncached;
    Entry& entry = cache == nullptr ? uncached : cache->entries_[name];
    if (!entry.value || entry.key != key) {
      entry.value.reset();
      const auto made = std::make_shared<InPlace<Value>>(make);
      entry = {key, {made, &made->value}};
    }
    return std::static_pointer_cast<Value>(entry.value);
  }

  /// Whether the previous call with this name, if any, had the same key. A result that changes in every frame
  /// is not worth caching.
  bool has_same_key(const std::string& name, const std::string& key) {
    const auto [last, is_first] = last_keys_.try_emplace(name, key);
    return std::exchange(last->second, key) == key;
  }

  /// Makes the next call of `has_same_key` for each name give false, so that no rays or pixels are kept.
  void forget_last_keys() { last_keys_.clear(); }

 private:
  /// Builds a value directly from the result of `make`, so that it need not be movable.
  template <class Value>
  struct InPlace {
    explicit InPlace(const std::invocable auto& make) : value(make()) {}
    Value value;
  };

  struct Entry {
    std::string key;
    std::shared_ptr<void> value;
  };

  std::map<std::string, Entry> entries_;
  std::map<std::string, std::string> last_keys_;
};

/// Records the results of a series of computations in one frame, and replays them in later frames. Every
/// frame must ask for the same series in the same order, after calling `rewind`.
class Recording {
 public:
  explicit Recording(bool records = false) : records_(records) {}

  bool records() const { return records_; }
  void rewind() { next_ = 0; }

  /// Returns the next recorded result, or calls `make` if there is none yet or recording is off.
  template <class Make, class Value = std::invoke_result_t<Make>>
  Value replay(const Make& make) {
    if (!records_) return make();
    if (next_ == steps_.size()) steps_.emplace_back(make());
    return std::any_cast<const Value&>(steps_[next_++]);
  }

 private:
  bool records_;
  std::vector<std::any> steps_;
  std::size_t next_ = 0;
};

/// Serialises the values of those keys of a section that `step` or an earlier step reads.
std::string cache_key(RenderStep step, const Section& section);

/// A cache key for the result of `step`. It comes from the field tables of the settings, so a key that is
/// added to a table cannot be forgotten here.
template <class... Settings>
std::string cache_key_of(RenderStep step, Settings... settings) {
  return (cache_key(step, section("", "", settings)) + ...);
}

}  // namespace geodesic::internal
