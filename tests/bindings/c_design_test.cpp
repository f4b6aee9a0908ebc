// Analysis and difficulty through the C interface.
#include <utility>

#include "bindings/c_fixture.hpp"

namespace soko::test {
namespace {

TEST_F(CApi, AnalysesALevel) {
  const char* const slack = "######\n#@$ .#\n#*  ##\n######";
  ASSERT_EQ(soko_analyze(context, slack, "2R", 0, out()), SOKO_OK);
  EXPECT_GT(soko_result_difficulty(result()), 0);
  EXPECT_STREQ(text(SOKO_TEXT_OPTIMAL_SOLUTIONS), "1");
  EXPECT_EQ(number(SOKO_NUMBER_HAS_SHORT_CUT), 0);
  EXPECT_EQ(number(SOKO_NUMBER_IDLE_BOXES), 1);
  EXPECT_EQ(number(SOKO_NUMBER_SPARE_SQUARES), 2);
  std::pair<int, int> place;
  ASSERT_EQ(soko_result_idle_box(result(), 0, &place.first, &place.second), 1);
  EXPECT_EQ(place, std::pair(2, 1));
  ASSERT_EQ(soko_result_spare_square(result(), 1, &place.first, &place.second), 1);
  EXPECT_EQ(place, std::pair(2, 3));
  EXPECT_STREQ(soko_result_different_solution(result(), 0), "RR");
  EXPECT_EQ(soko_result_different_solution(result(), 1), nullptr);

  soko_search* search = nullptr;
  ASSERT_EQ(soko_start_analyzing(context, slack, nullptr, 1, &search), SOKO_OK);
  do {
    ASSERT_EQ(soko_search_step(search, out()), SOKO_OK);
  } while (result() == nullptr);
  soko_search_free(search);
  EXPECT_GT(soko_result_difficulty(result()), 0);
  EXPECT_EQ(number(SOKO_NUMBER_DIFFERENT_SOLUTIONS), -1);
}

TEST_F(CApi, WalksAndCarries) {
  const char* const board = "######\n#@   #\n# $$ #\n#  ..#\n######";
  const auto moves = [&] { return soko_result_text(result(), SOKO_TEXT_SOLUTION); };
  ASSERT_EQ(soko_walk(context, board, 2, 4, out()), SOKO_OK);
  EXPECT_STREQ(moves(), "rrrd");
  ASSERT_EQ(soko_carry(context, board, 2, 2, 3, 3, out()), SOKO_OK);
  EXPECT_STREQ(moves(), "rDldR");
  for (const int column : {-1, 0, 2, 9}) {
    ASSERT_EQ(soko_walk(context, board, 2, column, out()), SOKO_OK);
    EXPECT_STREQ(soko_result_text(result(), SOKO_TEXT_REASON), "no_way");
    ASSERT_EQ(soko_carry(context, board, 2, 3, 2, column, out()), SOKO_OK);
    EXPECT_EQ(soko_result_status(result()), SOKO_UNSOLVABLE);
  }
  ASSERT_EQ(soko_carry(context, board, 1, 2, 1, 3, out()), SOKO_OK);
  EXPECT_EQ(soko_result_status(result()), SOKO_UNSOLVABLE);
  ASSERT_EQ(soko_walk(context, "#$.#", 0, 2, out()), SOKO_OK);
  EXPECT_EQ(soko_result_status(result()), SOKO_INVALID);
}

TEST_F(CApi, GeneratesInAnOutline) {
  ASSERT_EQ(soko_set_option(context, "outline", "######\n#   .#\n######"), SOKO_OK);
  soko_generator* generator = nullptr;
  ASSERT_EQ(soko_generator_new(context, 0, 0, 0, SOKO_FEWEST_PUSHES, 2, 0, 1, &generator), SOKO_OK);
  ASSERT_EQ(soko_generator_next(generator, out()), SOKO_OK);
  soko_generator_free(generator);
  EXPECT_STREQ(soko_result_text(result(), SOKO_TEXT_BOARD), "######\n#@$ .#\n######");
}

TEST_F(CApi, GeneratesForDifficulty) {
  const char* const hall = "#######\n#@    #\n# $ . #\n# $ . #\n#     #\n#######";
  ASSERT_EQ(soko_analyze(context, hall, nullptr, 1, out()), SOKO_OK);
  const double before = soko_result_difficulty(result());
  soko_generator* generator = nullptr;
  ASSERT_EQ(soko_generator_new_harder(context, hall, 3, 0, &generator), SOKO_OK);
  ASSERT_EQ(soko_generator_next(generator, out()), SOKO_OK);
  soko_generator_free(generator);
  EXPECT_GT(soko_result_difficulty(result()), before);

  EXPECT_EQ(soko_set_difficulty_range(context, -1, 0), SOKO_ERROR_ARGUMENT);
  ASSERT_EQ(soko_set_difficulty_range(context, 4, 5), SOKO_OK);
  ASSERT_EQ(soko_generator_new(context, 7, 7, 2, SOKO_FEWEST_MOVES, 0, 0, 1, &generator), SOKO_OK);
  ASSERT_EQ(soko_generator_next(generator, out()), SOKO_OK);
  soko_generator_free(generator);
  EXPECT_NEAR(soko_result_difficulty(result()), 4.5, 0.5);
}

}  // namespace
}  // namespace soko::test
