#include <memory>

#include "bindings.hpp"
#include "research.hpp"

namespace soko::python {

Resources::Resources(const ResourceFields& fields) : threads(std::get<3>(fields)) {
  limits.seconds = std::get<0>(fields);
  limits.work = std::get<1>(fields);
  if (const std::uint64_t bytes = std::get<2>(fields); bytes > 0) {
    limits.memory = std::make_shared<MemoryPool>(bytes);
  }
  if (std::get<4>(fields)) {
    watch_signals = [](const Progress&) {
      const GilHeld held;
      if (PyErr_CheckSignals() != 0) {
        throw nb::python_error();
      }
      return true;
    };
  }
}

}  // namespace soko::python

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param)
  // A daemon thread may still hold a pool or a table when Python ends, which is no fault.
  nanobind::set_leak_warnings(false);
  module.attr("version") = SOKO_VERSION;
  soko::python::bind_levels(module);
  soko::python::bind_files(module);
  soko::python::bind_results(module);
  soko::python::bind_searches(module);
  soko::python::bind_bests(module);
  soko::python::bind_design(module);
  soko::python::bind_research(module);
}
