// features_in_c JOB FILE OUT: does a job of features.py through the C interface, and prints its CPU
// seconds. `features_in_c bytes COUNT` is the yardstick: it looks once at so many bytes.
#include <cstdint>
#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "soko/soko.h"

namespace {

soko_error ask(soko_context* context, const std::string& job, const char* board,
               const char* solution, soko_result** result) {
  if (job == "verify") {
    return soko_verify(context, board, solution, result);
  }
  if (job == "optimize") {
    return soko_optimize(context, board, solution, SOKO_METRIC_MOVES, result);
  }
  if (job == "hint") {
    return soko_hint(context, board, "", result);
  }
  if (job == "analyze") {
    return soko_analyze(context, board, nullptr, 0, result);
  }
  return soko_solve(context, board, job == "solve" ? SOKO_ANY_SOLUTION : SOKO_FEWEST_MOVES, result);
}

bool do_job(const std::string& job, const std::string& file, const std::string& out) {
  std::ostringstream stream;
  stream << std::ifstream(file).rdbuf();
  const std::string text = stream.str();
  soko_context* const context = soko_context_new();
  soko_set_certificate(context, job == "certify" ? out.c_str() : nullptr);
  soko_collection* levels = nullptr;
  soko_generator* generator = nullptr;
  bool is_done = soko_read(context, text.data(), text.size(), &levels) == SOKO_OK;
  if (job == "generate") {
    soko_generator_new(context, 9, 9, 3, SOKO_FEWEST_MOVES, 25, 0, 77, &generator);
  }
  for (std::size_t level = 0; is_done && job != "read" && level < soko_collection_size(levels);
       ++level) {
    soko_result* result = nullptr;
    const soko_error error = job == "generate"
                                 ? soko_generator_next(generator, &result)
                                 : ask(context, job, soko_collection_board(levels, level),
                                       soko_collection_solution(levels, level), &result);
    is_done = error == SOKO_OK && soko_result_status(result) == SOKO_SOLVED;
    soko_result_free(result);
  }
  soko_generator_free(generator);
  soko_collection_free(levels);
  soko_context_free(context);
  return is_done;
}

/// Each byte waits for the one before, as in a parser.
bool look_at_bytes(std::size_t count) {
  const std::vector<unsigned char> bytes(count, static_cast<unsigned char>(count));
  std::uint64_t hash = 1;
  for (const unsigned char byte : bytes) {
    hash = (hash ^ byte) * 0x100000001b3;
  }
  return hash != 0;
}

}  // namespace

int main(int count, char** given) try {
  const std::vector<std::string> words(given + 1, given + count);
  const std::clock_t before = std::clock();
  const bool is_done = words.at(0) == "bytes" ? look_at_bytes(std::stoul(words.at(1)))
                                              : do_job(words.at(0), words.at(1), words.at(2));
  std::cout << static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC << '\n';
  return is_done ? 0 : 1;
} catch (const std::exception&) {
  std::cerr << "Usage: features_in_c JOB FILE OUT\n";
  return 2;
}
