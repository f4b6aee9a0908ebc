// One level of a collection whose records are being improved.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

#include "formats/results/record_notes.hpp"
#include "soko/records.hpp"

namespace soko::records {

/// One thread uses it, but for its search, which may hand in solutions from any.
class Contender {
 public:
  /// The options must outlive it. Stored solutions that do not replay are added to `warnings`.
  Contender(const Level& level, const RecordsOptions& options, std::vector<std::string>& warnings);

  [[nodiscard]] const Board& board() const { return board_; }
  /// `other` is the same level, in any orientation.
  void borrow(const Level& other, const std::string& source, std::vector<std::string>& warnings);

  /// Whether another turn could bring anything.
  [[nodiscard]] bool is_open() const;
  /// The gain that a unit of work is expected to bring, on no particular scale.
  [[nodiscard]] double promise(std::uint64_t least_work) const;
  [[nodiscard]] std::uint64_t work_in_vain() const { return tidings_.work_in_vain; }
  /// It solves the level if that has no solution, and else shortens the best. The level's own
  /// limits cut `limits` down. It may be called again, and on another thread.
  Search start_turn(Limits limits);
  void end_turn(const Result& result);

  /// How often it has had something new to save.
  [[nodiscard]] std::uint64_t changes() const;
  [[nodiscard]] bool has_improved() const;
  void note_in(Level& level) const;
  [[nodiscard]] LevelRecords report() const;

 private:
  void take(const std::string& moves);
  /// Takes it if it is a record. The caller holds the lock.
  void take(const formats::KeptSolution& solution, const std::string& finder);
  [[nodiscard]] bool is_proven(Objective objective) const;
  [[nodiscard]] std::vector<Result> bests() const;

  const RecordsOptions* options_;
  Board board_;
  LevelRecords records_;
  Result last_;  // Of its turns, with the time and the work of all.
  bool is_exhausted_ = false;
  std::vector<std::int64_t> floors_;  // By objective.
  std::uint64_t gains_before_turn_ = 0;

  mutable std::mutex mutex_;
  formats::Tidings tidings_;  // `found` has the best for each objective, in order, or is empty.
  std::uint64_t gains_ = 0;
  std::uint64_t turns_ = 0;
};

}  // namespace soko::records
