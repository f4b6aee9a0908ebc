#include "runtime/parameters.hpp"

#include <array>
#include <cmath>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <type_traits>

#include "base/decimal.hpp"
#include "soko/parameters.hpp"

namespace soko {
namespace {

constexpr std::array declared = {
#define PARAMETER(Type, group, name, usual, least, most, help) \
  Parameter{#group "." #name, std::is_integral_v<Type>, usual, least, most, help},
#include "runtime/parameters.def"
#undef PARAMETER
};

struct Access {
  double (*get)(const Parameters&);
  void (*set)(Parameters&, double);
};

template <auto member>
constexpr Access access_to = {
    [](const Parameters& parameters) { return static_cast<double>(parameters.*member); },
    [](Parameters& parameters, double value) {
      parameters.*member = static_cast<std::decay_t<decltype(parameters.*member)>>(value);
    }};

constexpr std::array accesses = {
#define PARAMETER(Type, group, name, ...) access_to<&Parameters::group##_##name>,
#include "runtime/parameters.def"
#undef PARAMETER
};

std::string as_text(double value) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(15);
  text << value;
  return text.str();
}

void apply(const std::string& setting, Parameters& parameters) {
  const auto refusal = [&](const std::string& why) {
    return std::invalid_argument("cannot set '" + setting + "': " + why);
  };
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos) {
    throw refusal("write NAME=VALUE");
  }
  const std::string name = setting.substr(0, equals);
  std::size_t nth = 0;
  while (nth < declared.size() && declared[nth].name != name) {
    ++nth;
  }
  if (nth == declared.size()) {
    throw refusal("no search constant has that name");
  }
  const Parameter& parameter = declared[nth];
  const std::optional<double> value = decimal_in(setting.substr(equals + 1));
  if (!value || *value < parameter.least || *value > parameter.most ||
      (parameter.is_whole && *value != std::floor(*value))) {
    throw refusal(name + " takes a " + (parameter.is_whole ? "whole " : "") + "number from " +
                  as_text(parameter.least) + " to " + as_text(parameter.most));
  }
  accesses[nth].set(parameters, *value);
}

}  // namespace

std::span<const Parameter> list_parameters() { return declared; }

std::shared_ptr<const Parameters> parameters_with(const std::vector<std::string>& settings) {
  if (settings.empty()) {
    return nullptr;
  }
  auto parameters = std::make_shared<Parameters>();
  for (const std::string& setting : settings) {
    apply(setting, *parameters);
  }
  return parameters;
}

std::string changes_in(const Parameters& parameters) {
  std::string changes;
  for (std::size_t nth = 0; nth < declared.size(); ++nth) {
    if (const double value = accesses[nth].get(parameters); value != declared[nth].default_value) {
      changes += ", " + std::string(declared[nth].name) + '=' + as_text(value);
    }
  }
  return changes;
}

}  // namespace soko
