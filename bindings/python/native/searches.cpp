// The searches for solutions. None of them holds the GIL.
#include <chrono>
#include <exception>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "bindings.hpp"
#include "soko/batch.hpp"
#include "soko/formats.hpp"
#include "soko/games.hpp"
#include "soko/magnetic.hpp"
#include "soko/path.hpp"

namespace soko::python {
namespace {

/// Called without the GIL. An exception from a signal or from `on_progress` waits until the search
/// has wound up, so that its checkpoint is written.
void run(Search& search, int threads, bool gets_signals, nb::handle on_progress) {
  const Resources resources({0, 0, 0, threads, gets_signals});
  std::exception_ptr raised;
  bool goes_on = true;
  const auto watch = [&](const Progress& progress) {
    try {
      goes_on = goes_on && (!resources.watch_signals || resources.watch_signals(progress));
      if (goes_on && !on_progress.is_none()) {
        const GilHeld held;
        goes_on = call_python(on_progress, to_python(progress)).ptr() != Py_False;
      }
    } catch (...) {
      raised = std::current_exception();
      goes_on = false;
    }
    return goes_on;
  };
  const bool is_watched = resources.watch_signals || !on_progress.is_none();
  search.run(resources.threads, is_watched ? watch : ProgressCallback());
  if (raised) {
    std::rethrow_exception(raised);
  }
}

CallKind kind_named(std::string_view name) {
  auto kind = CallKind::solve;
  while (to_string(kind) != name) {
    kind = static_cast<CallKind>(static_cast<int>(kind) + 1);
  }
  return kind;
}

/// `moves` are those to optimize or to verify.
nb::object call(std::string_view name, const LevelFields& level, const nb::dict& given,
                const std::optional<std::string>& moves, bool gets_signals,
                nb::handle on_progress) {
  CallOptions options = options_from(kind_named(name), given);
  options.moves = moves.value_or(options.moves);
  return to_python(without_gil([&] {
    const Call started = start_call(kind_named(name), from_python(level), options);
    run(*started.search, options.threads, gets_signals, on_progress);
    return started.answer(Form::python);
  }));
}

/// The result, and what the search knows at its end.
nb::tuple solve_with_lessons(const LevelFields& level, const nb::dict& given,
                             const std::vector<nb::bytes>& lessons, nb::handle on_progress) {
  CallOptions options = options_from(CallKind::solve, given);
  for (const nb::bytes& lesson : lessons) {
    options.solve.lessons.emplace_back(lesson.c_str(), lesson.size());
  }
  std::string learned;
  const Record result = without_gil([&] {
    const Call started = start_call(CallKind::solve, from_python(level), options);
    run(*started.search, options.threads, /*gets_signals=*/false, on_progress);
    learned = started.search->lessons();
    return started.answer(Form::python);
  });
  return nb::make_tuple(to_python(result), nb::bytes(learned.data(), learned.size()));
}

ResourceFields checked_resources(const nb::dict& given, bool gets_signals) {
  const CallOptions options = options_from(CallKind::solve, given);
  return {options.limits.seconds, options.limits.work, options.memory_bytes, options.threads,
          gets_signals};
}

/// Those whose values only Python can read, each with its type.
nb::dict options_to_prepare() {
  nb::dict types;
  for (const Option& option : list_options()) {
    if (option.type == Option::Type::moves || option.type == Option::Type::lurd ||
        option.type == Option::Type::folder || option.type == Option::Type::positions) {
      types[nb::cast(option.name)] = to_string(option.type);
    }
  }
  return types;
}

nb::object path(const std::string& board) {
  return to_python(without_gil([&] {
    std::istringstream text(board);
    return find_path(text);
  }));
}

nb::object magnetic(std::string_view board, const ResourceFields& fields) {
  return to_python(without_gil([&] {
    const Resources resources(fields);
    return MagneticSolver(resources.limits).solve(board_from_text(board), resources.watch_signals);
  }));
}

/// Solves levels on threads that never need the GIL.
class SolverBatch {
 public:
  explicit SolverBatch(const nb::dict& given) {
    const CallOptions options = options_from(CallKind::solve, given);
    threads_ = options.threads;
    batch_ = std::make_unique<Batch<LevelFields>>(
        BatchOptions{.threads = threads_, .limits = options.new_limits()},
        [common = options.solve](const LevelFields& level, const Limits& limits) {
          SolveOptions own = common;
          own.limits = limits;
          return start_solving(from_python(level), own);
        });
  }

  [[nodiscard]] int threads() const { return threads_; }
  void add(LevelFields level) { batch_->add(std::move(level)); }

  /// The oldest result, or None after a short wait for it.
  nb::object take() {
    using std::chrono::milliseconds;
    auto finished = batch_->next(milliseconds(0));
    if (!finished) {
      finished = without_gil([&] { return batch_->next(milliseconds(25)); });
    }
    taken_ += finished ? 1 : 0;
    return finished ? to_python(finished->result) : nb::none();
  }

  /// For each search under way: how many boards before it are yet to be taken, and its progress.
  [[nodiscard]] nb::list progress() const {
    nb::list all;
    for (const BatchProgress::Running& running : batch_->progress().running) {
      all.append(nb::make_tuple(running.index - taken_, to_python(running.progress)));
    }
    return all;
  }

  [[nodiscard]] bool empty() const { return batch_->empty(); }
  void cancel() { batch_->cancel(); }
  void close() { batch_.reset(); }
  /// For a forked child, which has neither the threads to wait for nor the use of their locks.
  void abandon() { std::ignore = batch_.release(); }

 private:
  std::unique_ptr<Batch<LevelFields>> batch_;
  int threads_ = 1;
  std::uint64_t taken_ = 0;
};

}  // namespace

void bind_searches(nb::module_& module) {
  module.attr("options_to_prepare") = options_to_prepare();
  module.def("resources", checked_resources);
  module.def("call", call, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg().none());
  module.def("solve_with_lessons", solve_with_lessons);
  module.def("saved_game", [](const LevelFields& level) { return saved_game(from_python(level)); });
  module.def("path", path);
  module.def("magnetic", magnetic);
  nb::class_<SolverBatch>(module, "SolverBatch")
      .def(nb::init<const nb::dict&>())
      .def("threads", &SolverBatch::threads)
      .def("add", &SolverBatch::add)
      .def("take", &SolverBatch::take)
      .def("progress", &SolverBatch::progress)
      .def("empty", &SolverBatch::empty)
      .def("cancel", &SolverBatch::cancel)
      .def("close", &SolverBatch::close, nb::call_guard<GilReleased>())
      .def("abandon", &SolverBatch::abandon);
}

}  // namespace soko::python
