// What the parts of soko._native share. The classes that users see are written in Python,
// and ../soko/_native.pyi has the signatures.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <span>
#include <tuple>

#include "front_end/calls.hpp"
#include "gil.hpp"

namespace soko::python {

namespace nb = nanobind;

/// The fields of Python's Resources: seconds, work, bytes, threads, and whether signals come here.
using ResourceFields = std::tuple<double, std::uint64_t, std::uint64_t, int, bool>;

struct Resources {
  explicit Resources(const ResourceFields& fields);

  Limits limits;
  int threads;
  /// Throws what Python's signal handlers raise, so that Ctrl-C ends a search.
  ProgressCallback watch_signals;
};

template <class Type>
nb::object only_if(bool is_set, const Type& value) {
  return is_set ? nb::cast(value) : nb::none();
}

/// Titles, notes and paths may hold any bytes.
nb::object to_python(const std::string& text);

template <class Items, class Convert>
nb::object tuple_of(const Items& items, Convert convert) {
  nb::object tuple = nb::steal(PyTuple_New(std::ssize(items)));
  if (!tuple.is_valid()) {
    throw nb::python_error();
  }
  Py_ssize_t index = 0;
  for (const auto& item : items) {
    PyTuple_SetItem(tuple.ptr(), index++, convert(item).release().ptr());
  }
  return tuple;
}

/// One of the package's dataclasses, which is never freed. make() is several times as quick as its
/// constructor.
class Class {
 public:
  Class(std::string_view name, const std::vector<const char*>& fields);
  [[nodiscard]] nb::object make(std::span<const nb::object> values) const;

 private:
  PyTypeObject* type_;
  std::vector<PyObject*> fields_;
};

using ThreeTexts = std::tuple<std::string, std::string, std::string>;
/// The board, title, author, notes and games, and whether it has a fault.
using LevelFields =
    std::tuple<std::string, std::string, std::string, std::string, std::vector<ThreeTexts>, bool>;
Level from_python(const LevelFields& fields);

nb::object to_python(const Level& level);

/// An object of the class that the record's kind names, or else a dict.
nb::object to_python(const Record& record);
template <Described Subject>
nb::object to_python(const Subject& subject) {
  return to_python(record_of(subject, Form::python));
}
/// From a dict or a dataclass.
Record record_from(nb::handle object);
/// From a call's keywords. Its `threads` are never 0.
CallOptions options_from(CallKind kind, const nb::dict& given);

void bind_levels(nb::module_& module);
void bind_files(nb::module_& module);
void bind_results(nb::module_& module);
void bind_searches(nb::module_& module);
void bind_bests(nb::module_& module);
void bind_design(nb::module_& module);
void bind_distance_table(nb::module_& module);

}  // namespace soko::python
