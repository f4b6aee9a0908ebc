// Keeping a file of best solutions.
#include <nanobind/stl/pair.h>

#include <exception>
#include <utility>

#include "bindings.hpp"
#include "soko/records.hpp"

namespace soko::python {
namespace {

using SourceFields = std::pair<nb::bytes, std::vector<LevelFields>>;

RecordsOptions records_options(const nb::dict& given, const std::vector<SourceFields>& sources,
                               double total_seconds) {
  const CallOptions call = options_from(CallKind::optimize, given);
  RecordsOptions options = {call.optimize.also, call.new_limits(), total_seconds, call.threads};
  options.objectives.insert(options.objectives.begin(), call.optimize.objective);
  options.seed = call.optimize.seed;
  options.checkpoint = call.optimize.checkpoint;
  for (const auto& [name, levels] : sources) {
    SolutionSource& source = options.with.emplace_back();
    source.name.assign(name.c_str(), name.size());
    for (const LevelFields& fields : levels) {
      Level& level = source.collection.levels.emplace_back(from_python(fields));
      level.number = static_cast<std::int64_t>(source.collection.levels.size());
    }
  }
  return options;
}

template <class Item>
nb::list list_of(const std::vector<Item>& items) {
  nb::list list;
  for (const Item& item : items) {
    list.append(to_python(item));
  }
  return list;
}

/// An exception from a signal waits until the gains are saved.
nb::tuple update_file(const nb::bytes& path, const nb::dict& given,
                      const std::vector<SourceFields>& sources, double total_seconds,
                      const std::string& encoding, bool gets_signals) {
  const std::string file(path.c_str(), path.size());
  const RecordsOptions options = records_options(given, sources, total_seconds);
  const Resources resources({0, 0, 0, 1, gets_signals});
  std::exception_ptr raised;
  const auto watch = [&](const RecordsProgress& /*progress*/) {
    try {
      return !resources.watch_signals || resources.watch_signals({});
    } catch (...) {
      raised = std::current_exception();
      return false;
    }
  };
  const RecordsReport report =
      without_gil([&] { return update_records(file, options, watch, {.encoding = encoding}); });
  if (raised) {
    std::rethrow_exception(raised);
  }
  nb::list levels;
  for (const LevelRecords& level : report.levels) {
    levels.append(nb::make_tuple(level.number, to_python(level.title), list_of(level.before),
                                 list_of(level.after), list_of(level.improved_by)));
  }
  const std::string table = records_table(file, report.levels);
  return nb::make_tuple(levels, list_of(report.warnings), nb::bytes(table.data(), table.size()));
}

}  // namespace

void bind_bests(nb::module_& module) { module.def("update_records", update_file); }

}  // namespace soko::python
