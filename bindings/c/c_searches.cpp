// The calls of soko.h that check a board, that solve many, and that make new ones.
#include <chrono>

#include "c_convert.hpp"
#include "runtime/job.hpp"
#include "soko/batch.hpp"
#include "soko/generate.hpp"
#include "soko/hint.hpp"
#include "soko/moves.hpp"
#include "soko/steering.hpp"

struct soko_batch {
  soko_context* context;
  std::unique_ptr<soko::Batch<soko::Board>> boards;
  std::uint64_t untaken = 0;
};

struct soko_generator {
  soko_context* context;
  soko::GenerateOptions options;
  soko::Generator levels{options, context->options.threads};
  std::int64_t made = 0;
};

namespace soko::c {
namespace {

Board read_board(const char* text) {
  require(text != nullptr, "the board is null");
  try {
    return board_from_text(text);
  } catch (const std::invalid_argument& error) {
    throw FormatError(error.what());
  }
}

}  // namespace

std::optional<Objective> read_objective(soko_objective objective) {
  constexpr std::array<std::optional<Objective>, 5> objectives = {
      std::nullopt, Objective::moves, Objective::pushes, Objective::moves_then_pushes,
      Objective::pushes_then_moves};
  require(static_cast<std::size_t>(objective) < objectives.size(), "there is no such objective");
  return objectives.at(objective);
}

Board read_board_to_play(soko_context& context, const char* text) {
  Board board = read_board(text);
  context.warnings = find_warnings(board);
  return board;
}

std::string read_moves(soko_context& context, const Board& board, const char* text) {
  require(text != nullptr, "the moves are null");
  const ReadOptions& reading = context.reading;
  return parse_moves(text,
                     {.format = reading.moves_format, .board = &board, .names = reading.names},
                     &context.warnings);
}

namespace {

soko_result convert(const Result& result) { return soko_result(record_of(result)); }

/// Every board gets a result, though a batch that is cancelled drops those that have not begun.
Result take_oldest(soko_batch& batch) {
  Batch<Board>& boards = *batch.boards;
  --batch.untaken;  // What is thrown in a board's turn stands for its result.
  while (!boards.empty()) {
    if (auto finished = boards.next(std::chrono::milliseconds(50))) {
      return std::move(finished->result);
    }
    for (const BatchProgress::Running& running : boards.progress().running) {
      if (!batch.context->show(running.progress, running.index)) {
        boards.cancel();
      }
    }
  }
  return stopped_result(StopReason::cancelled);
}

}  // namespace
}  // namespace soko::c

namespace c = soko::c;

soko_error soko_find_deadlock(soko_context* context, const char* board, soko_result** result) {
  return c::produce(context, result, [&] {
    const soko::Board position = c::read_board_to_play(*context, board);
    if (std::optional<soko::Fault> fault = soko::find_fault(position)) {
      return c::convert(soko::faulty_result(soko::Status::invalid, std::move(*fault)));
    }
    std::optional<soko::Fault> proof = soko::find_deadlock(position);
    return c::convert(proof ? soko::faulty_result(soko::Status::unsolvable, std::move(*proof))
                            : soko::Result());
  });
}

soko_error soko_dead_squares(soko_context* context, const char* board, soko_result** result) {
  return c::produce(context, result, [&] {
    const soko::Board level = c::read_board_to_play(*context, board);
    std::optional<soko::Fault> fault = soko::find_fault(level);
    return c::convert(fault ? soko::faulty_result(soko::Status::invalid, std::move(*fault))
                            : soko::Result{.places = soko::dead_squares(level)});
  });
}

soko_error soko_walk(soko_context* context, const char* board, int row, int column,
                     soko_result** result) {
  return c::produce(context, result, [&] {
    return c::convert(soko::walk(c::read_board_to_play(*context, board), {row, column}));
  });
}

soko_error soko_carry(soko_context* context, const char* board, int from_row, int from_column,
                      int to_row, int to_column, soko_result** result) {
  return c::produce(context, result, [&] {
    return c::convert(soko::carry(c::read_board_to_play(*context, board), {from_row, from_column},
                                  {to_row, to_column}, context->options.new_limits()));
  });
}

soko_error soko_batch_new(soko_context* context, soko_objective objective, int jobs,
                          soko_batch** batch) {
  return c::produce(context, batch, [&] {
    c::require(jobs >= 0, "the jobs must number 0 or more");
    soko::SolveOptions options = context->options.solve;
    options.optimal =
        objective != SOKO_ANY_SOLUTION ? c::read_objective(objective) : options.optimal;
    const auto start = [options](const soko::Board& board, const soko::Limits& limits) {
      soko::SolveOptions own = options;
      own.limits = limits;
      return soko::start_solving(board, own);
    };
    const soko::BatchOptions shared = {context->options.threads, jobs,
                                       context->options.new_limits()};
    return soko_batch{context, std::make_unique<soko::Batch<soko::Board>>(shared, start)};
  });
}

void soko_batch_free(soko_batch* batch) { delete batch; }

soko_error soko_batch_add(soko_batch* batch, const char* board) {
  return c::guarded(batch != nullptr ? batch->context : nullptr, [&] {
    batch->boards->add(c::read_board_to_play(*batch->context, board));
    ++batch->untaken;
  });
}

int soko_batch_has_room(const soko_batch* batch) {
  return batch != nullptr && batch->boards->has_room() ? 1 : 0;
}

soko_error soko_batch_next(soko_batch* batch, soko_result** result) {
  if (result != nullptr) {
    *result = nullptr;
  }
  return c::guarded(batch != nullptr ? batch->context : nullptr, [&] {
    c::require(result != nullptr, "the pointer for the output is null");
    if (batch->untaken > 0) {
      *result = new soko_result(c::convert(c::take_oldest(*batch)));
    }
  });
}

soko_error soko_generator_new(soko_context* context, int width, int height, int boxes,
                              soko_objective measure, int64_t least, int64_t most, uint64_t seed,
                              soko_generator** generator) {
  return c::produce(context, generator, [&] {
    const bool counts_moves = measure == SOKO_FEWEST_MOVES;
    c::require(counts_moves || measure == SOKO_FEWEST_PUSHES,
               "the measure must be moves or pushes");
    soko::CallOptions call = context->options;
    call.generate.seed = seed;
    call.width = width != 0 ? width : call.width;
    call.height = height != 0 ? height : call.height;
    call.boxes = boxes != 0 ? boxes : call.boxes;
    soko::GenerateOptions options = call.for_generator();
    std::optional<std::int64_t>& shortest = counts_moves ? options.min_moves : options.min_pushes;
    shortest = least != 0 ? least : shortest.value_or(0);
    if (most != 0) {
      (counts_moves ? options.max_moves : options.max_pushes) = most;
    }
    return soko_generator{context, std::move(options)};
  });
}

soko_error soko_generator_new_harder(soko_context* context, const char* board, int changes,
                                     uint64_t seed, soko_generator** generator) {
  return c::produce(context, generator, [&] {
    soko::GenerateOptions options = context->options.for_generator();
    options.seed = seed;
    options.harder_than = c::read_board_to_play(*context, board);
    options.changes = changes;
    return soko_generator{context, std::move(options)};
  });
}

void soko_generator_free(soko_generator* generator) { delete generator; }

soko_error soko_generator_exclude(soko_generator* generator, const char* board) {
  return c::guarded(generator != nullptr ? generator->context : nullptr,
                    [&] { generator->levels.exclude(c::read_board(board)); });
}

soko_error soko_generator_next(soko_generator* generator, soko_result** result) {
  return c::produce(generator != nullptr ? generator->context : nullptr, result, [&] {
    if (const auto level = generator->levels.next(generator->context->on_progress())) {
      const soko::Level titled = soko::as_level(*level, generator->options, ++generator->made);
      return soko_result(soko::record_of(soko::as_result(*level))
                             .set("board", soko::board_to_text(level->board))
                             .set("difficulty", level->difficulty)
                             .set("title", titled.title)
                             .set_or_null("author", titled.author));
    }
    const soko::Fault& failure = generator->levels.failure();
    return c::convert(soko::Result{.reason = failure.reason, .message = failure.message});
  });
}
