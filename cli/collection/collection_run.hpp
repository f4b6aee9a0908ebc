// Searches every selected level and reports as `soko solve` does: text, JSON Lines or levels with
// their solutions, in order, with progress, Ctrl-C and `--resume`. A command adds only its search.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "arguments/shared_options.hpp"
#include "front_end/calls.hpp"
#include "input/level_stream.hpp"
#include "soko/batch.hpp"

namespace soko::cli {

struct CollectionOptions {
  InputOptions input;
  LimitOptions limits;
  OutputOptions output;
  int jobs = 0;
  CallOptions call;
  bool lists_parameters = false;
  bool logs_progress = false;
  bool resume = false;
  bool retry_unknown = false;

  /// After the command's own, since it adds all other options of the call.
  void declare(Options& options, CallKind kind);
};

struct CollectionJob {
  /// Called for each playable level, on any thread. `held` is what an earlier run left for it, or
  /// an `invalid` result; whatever it knew better is kept.
  std::function<Started(const Entry&, const Result& held, const Limits&)> start;
  /// The records' `objective`. An output made for another one is not resumed.
  std::optional<Objective> objective;
  /// The same for their `variant`, which they have only if this is not empty.
  std::string variant;
  /// Whether a solution that is not proven optimal means that a limit came first.
  bool needs_proof = false;
  /// Whether such a level goes on from a checkpoint, so that `--retry-unknown` is worth its while.
  bool continues_proofs = false;
  /// Whether records say if they have one, and `--resume` does a proof without one again.
  bool writes_certificates = false;
  /// Whether more than one selected level is wrong usage, as with `--moves`.
  bool takes_one_level = false;
  /// Whether a line of text has its proof or bound last, after the time.
  bool ends_with_bound = false;
  /// How solutions are shown. A JSON record gets this beside its plain LURD.
  MoveFormat move_format = MoveFormat::lurd;

  /// Optional: the reasons that mean exit status 1, whatever the level's status.
  std::function<bool(std::string_view reason)> is_definite_no;
  /// Optional: more keys for a level's JSON record, and more words for its line of text.
  std::function<void(const Level&, const Result&, Record&)> add_keys;
  std::function<std::string(const Level&, const Result&)> remark;
  /// Optional: what a file of levels is to say of the level, in place of the result.
  std::function<Result(const Level&, Result)> as_stored;
};

Exit run_collection(const CollectionOptions& options, const CollectionJob& job);

}  // namespace soko::cli
