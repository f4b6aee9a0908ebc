// The options that the library describes, as the command line's.
#pragma once

#include <string_view>

#include "arguments/options.hpp"
#include "front_end/calls.hpp"

namespace soko::cli {

/// As in `--time-limit`.
std::string flag_of(const Option& option);

/// For an option whose value the command needs as it was given.
void declare_option(Options& options, std::string_view name, Options::Setter set);
void declare_option(Options& options, std::string_view name, CallOptions& target);
/// All options of the call that the command has not declared yet.
void declare_other_options(Options& options, CallKind kind, CallOptions& target);

}  // namespace soko::cli
