// The searches that are driven a slice at a time. Each has a worker to itself, so there is at most
// one.
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "protocol.hpp"
#include "searching.hpp"
#include "soko/formats.hpp"

namespace soko::web {
namespace {

// A busy worker gets no messages, so this is how long a stop may have to wait.
constexpr double slice_seconds = 0.04;

Call under_way;
/// Whether the answer so far goes out with the progress, under `partial`.
bool has_partial_answer = false;

/// The board, with the games that a level has.
Level level_with_games(const Json& request) {
  Level level = {.board = board_of(request)};
  for (const Json& game : request.value("games", Json::array())) {
    level.games.push_back({text_at(game, "title"), text_at(game, "moves")});
  }
  return level;
}

Call started(CallKind kind, const Json& request) {
  CallOptions options = options_of(request, kind);
  options.moves = request.value("moves", options.moves);
  return start_call(kind, level_with_games(request), options);
}

Json begin(CallKind kind, const Json& request) {
  under_way = started(kind, request);
  has_partial_answer = kind == CallKind::analyze;
  return {};
}

}  // namespace

CallOptions options_of(const Json& request, CallKind kind) {
  const std::optional<Record> given = Record::parse(request.at("options").dump());
  CallOptions options;
  for (const Option& option : list_options()) {
    const std::string name = in_camel_case(option.name);
    const Value& value = given ? given->at(name) : throw std::invalid_argument("bad options");
    try {
      if (!value.is_null() && option.is_of(kind) && option.type != Option::Type::folder) {
        option.set(options, option.type == Option::Type::board
                                ? Value(board_to_text(board_of(request.at("options").at(name))))
                                : value);
      }
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(name + ": " + error.what());
    }
  }
  return options;
}

Json json_of(const Value& value) {
  return std::visit(
      []<class Type>(const Type& content) -> Json {
        if constexpr (std::is_same_v<Type, Record>) {
          Json object = Json::object();
          for (const Record::Entry& entry : content.entries) {
            object[entry.key] = json_of(entry.value);
          }
          return object;
        } else if constexpr (std::is_same_v<Type, Value::List>) {
          Json list = Json::array();
          for (const Value& item : content) {
            list.push_back(json_of(item));
          }
          return list;
        } else if constexpr (std::is_same_v<Type, Digits>) {
          return content.text;
        } else if constexpr (std::is_same_v<Type, std::monostate>) {
          return nullptr;
        } else {
          return content;
        }
      },
      value.content);
}

Json begin_solving(const Json& request) { return begin(CallKind::solve, request); }
Json begin_hinting(const Json& request) { return begin(CallKind::hint, request); }
Json begin_optimizing(const Json& request) { return begin(CallKind::optimize, request); }
Json begin_analyzing(const Json& request) { return begin(CallKind::analyze, request); }

Json replay_moves(const Json& request) {
  return json_of(started(CallKind::verify, request).answer(Form::javascript));
}

Json advance(const Json& request) {
  Search& search = *under_way.search;
  if (request.value("cancel", false)) {
    search.cancel();
  }
  const double end = search.progress().seconds + slice_seconds;
  while (search.advance() != Search::Step::finished) {
    if (const Progress progress = search.progress(); progress.seconds >= end) {
      Json message = answer_of(progress);
      if (has_partial_answer) {
        message["partial"] = json_of(under_way.answer(Form::javascript));
      }
      soko_report(message.dump().c_str());
      return {};
    }
  }
  return json_of(std::exchange(under_way, {}).answer(Form::javascript));
}

}  // namespace soko::web
