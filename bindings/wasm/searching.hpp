// What the long calls share: their options, their progress and their answer.
#pragma once

#include "front_end/calls.hpp"
#include "protocol.hpp"

/// Hands a progress message to JavaScript while a call is still running. It is in imports.js.
extern "C" void soko_report(const char* json);

namespace soko::web {

/// From `options`, which may also hold keys that are not the call's.
CallOptions options_of(const Json& request, CallKind kind = CallKind::solve);

Json json_of(const Value& value);

template <Described Subject>
Json answer_of(const Subject& subject) {
  return json_of(record_of(subject, Form::javascript));
}

inline bool report(const Progress& progress) {
  soko_report(answer_of(progress).dump().c_str());
  return true;
}

}  // namespace soko::web
