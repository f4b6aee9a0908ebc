// Contexts, progress and collections of soko.h.
#include <cmath>
#include <memory>
#include <mutex>

#include "c_handles.hpp"
#include "soko/games.hpp"
#include "soko/text.hpp"

struct soko_collection {
  struct Entry {
    std::optional<std::string> board;
    std::optional<std::string> title;
    std::optional<std::string> fault;
    std::vector<soko::Fault> warnings;
    std::optional<std::string> saved_game;
    // Its solutions are replayed only if one is asked for.
    soko::Level level;
    mutable std::optional<std::string> solution;
  };
  std::vector<Entry> levels;
  std::unique_ptr<std::mutex> replaying = std::make_unique<std::mutex>();
};

namespace soko::c {
namespace {

const char* message_at(const std::vector<Fault>& warnings, std::size_t index) {
  return index < warnings.size() ? warnings[index].message.c_str() : nullptr;
}

const char* c_string(const std::optional<std::string>& text) {
  return text ? text->c_str() : nullptr;
}

const char* field(const soko_collection* collection, std::size_t level,
                  std::optional<std::string> soko_collection::Entry::* member) {
  return level < soko_collection_size(collection) ? c_string(collection->levels[level].*member)
                                                  : nullptr;
}

soko_error set_option(soko_context* context, std::string_view name, const Value& value) {
  return guarded(context, [&] {
    const Option* const option = find_option(name);
    if (option == nullptr) {
      throw std::invalid_argument("there is no option '" + printable_line(name) + "'");
    }
    if (option->type == Option::Type::moves || option->type == Option::Type::lurd) {
      std::erase_if(context->unread_moves,
                    [&](const auto& given) { return given.first == option; });
      if (!value.is_null()) {
        context->unread_moves.emplace_back(option, value.text());
      }
      return;
    }
    try {
      option->set(context->options, value);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(std::string(name) + ": " + error.what());
    }
  });
}

void add_saved_game(soko_collection::Entry& entry, const Level& level) {
  try {
    entry.saved_game = saved_game(level);
  } catch (const FormatError& error) {
    entry.warnings.push_back({"bad_moves", std::string("its saved game: ") + error.what(), {}});
  }
}

}  // namespace
}  // namespace soko::c

namespace c = soko::c;

soko_context* soko_context_new() { return new (std::nothrow) soko_context; }
void soko_context_free(soko_context* context) { delete context; }

const char* soko_context_message(const soko_context* context) {
  return context != nullptr ? context->message.data() : "the context is null";
}

const char* soko_context_warning(const soko_context* context, size_t index) {
  return context != nullptr ? c::message_at(context->warnings, index) : nullptr;
}

soko_error soko_set_symbols(soko_context* context, const char* symbols) {
  return c::guarded(context, [&] {
    soko::ReadOptions reading = context->reading;
    reading.symbols = symbols != nullptr ? symbols : "";
    reading.check();
    context->reading = std::move(reading);
  });
}

soko_error soko_set_board_key(soko_context* context, const char* key) {
  return c::guarded(context, [&] { context->reading.board_key = key != nullptr ? key : ""; });
}

soko_error soko_set_encoding(soko_context* context, const char* name) {
  return c::guarded(context, [&] {
    const soko::ReadOptions given = {.encoding = name != nullptr ? name : ""};
    given.check();
    context->reading.encoding = given.encoding;
  });
}

soko_error soko_set_moves_format(soko_context* context, const char* name) {
  return c::guarded(context, [&] {
    const auto format = soko::move_format_from_string(name != nullptr ? name : "lurd");
    c::require(format.has_value(), "there is no such notation of moves");
    context->reading.moves_format = *format;
  });
}

soko_error soko_set_option(soko_context* context, const char* name, const char* value) {
  soko::Value given;
  const soko_error copied = c::guarded(context, [&] {
    c::require(name != nullptr, "the option's name is null");
    given = value != nullptr ? soko::Value(value) : soko::Value();
  });
  return copied == SOKO_OK ? c::set_option(context, name, given) : copied;
}

soko_error soko_set_time_limit(soko_context* context, double seconds) {
  return c::set_option(context, "time_limit", seconds);
}

soko_error soko_set_work_limit(soko_context* context, uint64_t units) {
  return c::guarded(context, [&] { context->options.limits.work = units; });
}

soko_error soko_set_memory_limit(soko_context* context, uint64_t bytes) {
  return c::guarded(context, [&] { context->options.memory_bytes = bytes; });
}

soko_error soko_set_threads(soko_context* context, int threads) {
  return c::set_option(context, "threads", threads);
}

soko_error soko_set_seed(soko_context* context, uint64_t seed) {
  return c::guarded(context,
                    [&] { context->options.solve.seed = context->options.optimize.seed = seed; });
}

soko_error soko_set_checkpoint(soko_context* context, const char* folder) {
  return soko_set_option(context, "checkpoint", folder);
}

soko_error soko_set_certificate(soko_context* context, const char* folder) {
  return soko_set_option(context, "certificate", folder);
}

soko_error soko_set_difficulty_range(soko_context* context, double least, double most) {
  return c::guarded(context, [&] {
    c::require(std::isfinite(least + most) && least >= 0 && most >= 0,
               "a difficulty must be 0 or more");
    context->options.generate.min_difficulty = least > 0 ? std::optional(least) : std::nullopt;
    context->options.generate.max_difficulty = most > 0 ? std::optional(most) : std::nullopt;
  });
}

soko_error soko_set_keep_unproven(soko_context* context, int keep) {
  return c::set_option(context, "keep_unproven", keep != 0);
}

double soko_progress_seconds(const soko_progress* progress) {
  return progress != nullptr ? progress->values.seconds : 0;
}

uint64_t soko_progress_positions(const soko_progress* progress) {
  return progress != nullptr ? progress->values.positions : 0;
}

uint64_t soko_progress_work(const soko_progress* progress) {
  return progress != nullptr ? progress->values.work : 0;
}

uint64_t soko_progress_memory_bytes(const soko_progress* progress) {
  return progress != nullptr ? progress->values.memory_bytes : 0;
}

int64_t soko_progress_lower_bound(const soko_progress* progress) {
  return progress != nullptr ? progress->values.lower_bound.value_or(-1) : -1;
}

int64_t soko_progress_best_length(const soko_progress* progress) {
  return progress != nullptr ? progress->values.best_length.value_or(-1) : -1;
}

const char* soko_progress_best_position(const soko_progress* progress) {
  return progress != nullptr && progress->values.best_position ? progress->best_position.c_str()
                                                               : nullptr;
}

uint64_t soko_progress_index(const soko_progress* progress) {
  return progress != nullptr ? progress->index : 0;
}

soko_error soko_set_progress_callback(soko_context* context, soko_progress_callback callback,
                                      void* user_data) {
  return c::guarded(context, [&] {
    context->callback = callback;
    context->user_data = user_data;
  });
}

void soko_set_cancelled(soko_context* context, int cancelled) {
  if (context != nullptr) {
    context->cancelled = cancelled != 0;
  }
}

soko_error soko_read(soko_context* context, const char* bytes, size_t size,
                     soko_collection** collection) {
  return c::produce(context, collection, [&] {
    c::require(bytes != nullptr, "the bytes are null");
    soko_collection read;
    soko::LevelReader reader(std::string_view(bytes, size), context->reading);
    while (std::optional<soko::Level> level = reader.next()) {
      soko_collection::Entry& entry = read.levels.emplace_back();
      entry.title = level->title;
      entry.warnings = level->warnings;
      if (level->fault) {
        entry.fault = level->fault->message;
      } else {
        entry.board = soko::board_to_text(level->board);
        c::add_saved_game(entry, *level);
        entry.level = std::move(*level);
      }
    }
    return read;
  });
}

void soko_collection_free(soko_collection* collection) { delete collection; }

size_t soko_collection_size(const soko_collection* collection) {
  return collection != nullptr ? collection->levels.size() : 0;
}

const char* soko_collection_board(const soko_collection* collection, size_t level) {
  return c::field(collection, level, &soko_collection::Entry::board);
}

const char* soko_collection_title(const soko_collection* collection, size_t level) {
  return c::field(collection, level, &soko_collection::Entry::title);
}

const char* soko_collection_fault(const soko_collection* collection, size_t level) {
  return c::field(collection, level, &soko_collection::Entry::fault);
}

const char* soko_collection_solution(const soko_collection* collection, size_t level) try {
  if (soko_collection_board(collection, level) == nullptr) {
    return nullptr;
  }
  const soko_collection::Entry& entry = collection->levels[level];
  const std::scoped_lock lock(*collection->replaying);
  if (!entry.solution) {
    entry.solution = soko::stored_plan(entry.level);
  }
  return entry.solution->empty() ? nullptr : entry.solution->c_str();
} catch (const std::bad_alloc&) {
  return nullptr;
}

const char* soko_collection_saved_game(const soko_collection* collection, size_t level) {
  return c::field(collection, level, &soko_collection::Entry::saved_game);
}

const char* soko_collection_warning(const soko_collection* collection, size_t level, size_t index) {
  return level < soko_collection_size(collection)
             ? c::message_at(collection->levels[level].warnings, index)
             : nullptr;
}
