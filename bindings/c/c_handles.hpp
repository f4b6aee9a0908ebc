// What stands behind the handles of soko.h, and how its calls keep exceptions in.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "front_end/calls.hpp"
#include "soko/formats.hpp"
#include "soko/soko.h"

struct soko_progress {
  explicit soko_progress(const soko::Progress& progress, std::uint64_t board_index = 0)
      : values(progress),
        best_position(progress.best_position ? soko::board_to_text(*progress.best_position) : ""),
        index(board_index) {}

  soko::Progress values;
  std::string best_position;
  std::uint64_t index;
};

struct soko_context {
  soko::CallOptions options;
  /// Those options that hold moves, which cannot be read until there is a board.
  std::vector<std::pair<const soko::Option*, std::string>> unread_moves;
  soko_progress_callback callback = nullptr;
  void* user_data = nullptr;
  std::atomic<bool> cancelled = false;
  /// Of a fixed size, so that reporting an error cannot fail.
  std::array<char, 512> message{};
  std::vector<soko::Fault> warnings;
  soko::ReadOptions reading = {.names = {.symbols = "soko_set_symbols()",
                                         .board_key = "soko_set_board_key()",
                                         .encoding = "soko_set_encoding()",
                                         .moves_format = "soko_set_moves_format()"}};

  soko_context() { options.limits.cancelled = &cancelled; }

  /// False if the callback cancels.
  [[nodiscard]] bool show(const soko::Progress& progress, std::uint64_t index = 0) const {
    if (callback == nullptr) {
      return true;
    }
    const soko_progress handle(progress, index);
    return callback(user_data, &handle) == 0;
  }

  [[nodiscard]] soko::ProgressCallback on_progress() const {
    return [this](const soko::Progress& progress) { return show(progress); };
  }
};

struct soko_result {
  /// In the form of JSON.
  explicit soko_result(soko::Record fields);

  soko::Record record;
  std::vector<soko_result> bests;
  /// What has been handed out as JSON, by key. The whole is under the empty one.
  mutable std::map<std::string, std::string> json;
};

namespace soko::c {

inline void require(bool condition, const char* otherwise) {
  if (!condition) {
    throw std::invalid_argument(otherwise);
  }
}

inline soko_error report(soko_context& context, soko_error error,
                         std::string_view message) noexcept {
  context.message[message.copy(context.message.data(), context.message.size() - 1)] = '\0';
  return error;
}

template <class Action>
soko_error guarded(soko_context* context, Action action) noexcept {
  if (context == nullptr) {
    return SOKO_ERROR_ARGUMENT;
  }
  try {
    context->warnings.clear();
    action();
    return report(*context, SOKO_OK, "");
  } catch (const FormatError& error) {
    return report(*context, SOKO_ERROR_FORMAT, error.what());
  } catch (const std::invalid_argument& error) {
    return report(*context, SOKO_ERROR_ARGUMENT, error.what());
  } catch (const std::bad_alloc&) {
    return report(*context, SOKO_ERROR_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return report(*context, SOKO_ERROR_INTERNAL, error.what());
  } catch (...) {
    return report(*context, SOKO_ERROR_INTERNAL, "an unknown exception");
  }
}

/// Hands what `make` returns to the caller as a new handle.
template <class Handle, class Make>
soko_error produce(soko_context* context, Handle** output, Make make) noexcept {
  if (output != nullptr) {
    *output = nullptr;
  }
  return guarded(context, [&] {
    require(output != nullptr, "the pointer for the output is null");
    *output = std::make_unique<Handle>(make()).release();
  });
}

}  // namespace soko::c
