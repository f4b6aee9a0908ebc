#include "soko/transform.hpp"

#include <gtest/gtest.h>

#include "soko/duplicates.hpp"
#include "soko/moves.hpp"
#include "soko/verify.hpp"

namespace soko {
namespace {

Level lopsided_level() {
  return {.board = Board::from_xsb("######\n#@   #\n# $ ##\n#  .#\n#####\n"),
          .games = {{.title = "Solution", .moves = "dRurD"},
                    {.title = "Saved", .moves = "2rd*L"},
                    {.title = "Reverse", .moves = "[rrd]U"}}};
}

TEST(Transform, TurnsClockwiseAndThenMirrors) {
  const Board board = Board::from_xsb("@$.\n###\n");
  EXPECT_EQ(turned(board, {1}).to_xsb(), "#@\n#$\n#.\n");
  EXPECT_EQ(turned(board, {1, true}).to_xsb(), "@#\n$#\n.#\n");
  EXPECT_EQ(turned(board, {0, true}).to_xsb(), ".$@\n###\n");
  EXPECT_EQ(turned(board, {-1}), turned(board, {3}));
  EXPECT_EQ(turned("[r]2(Ud)*l", {1}), "[d]2(Rl)*u");
}

TEST(Transform, GamesGoAlongInEveryOrientation) {
  const Level level = lopsided_level();
  for (int way = 0; way < 8; ++way) {
    const Orientation orientation = {way % 4, way >= 4};
    const Level other = turned(level, orientation);
    for (const std::size_t game : {0U, 1U}) {
      EXPECT_EQ(
          verify(other.board, parse_moves(other.games[game].moves)).board,
          turned(verify(level.board, parse_moves(level.games[game].moves)).board, orientation));
    }
    EXPECT_EQ(find_orientation(level.board, other.board), orientation);
    Level decorated = {Board::from_xsb("*########\n##@   ###\n## $ ####\n##  .# ##\n#########\n")};
    EXPECT_TRUE(take_games(decorated, other));
    EXPECT_TRUE(take_games(decorated, level));
    EXPECT_EQ(decorated.games, level.games);
  }
}

TEST(Transform, RefusesWhatItCannotCarry) {
  Level level = lopsided_level();
  Level moved = {verify(level.board, "r").board};
  EXPECT_FALSE(take_games(moved, level));
  EXPECT_TRUE(moved.games.empty());
  level.games.push_back({.moves = "north", .fault = "unknown word"});
  EXPECT_THROW(turned(level, {1}), FormatError);
}

TEST(Transform, AGameOfSeveralPlayersStartsWithTheSameOne) {
  const Level level = {.board = Board::from_xsb("@$. @\n"), .games = {{.moves = "R"}}};
  EXPECT_EQ(turned(level, {0, true}).games[0].moves, "{rrrr}L");
}

TEST(Transform, TrimmingLeavesTheWallsThatTouchFloor) {
  EXPECT_EQ(trimmed(Board::from_xsb("########\n########\n##@$.###\n#### ###\n########\n")).to_xsb(),
            "#####\n#@$.#\n### #\n  ###\n");
}

TEST(Transform, LooseMatchesIgnoreThePlayerAndDeadEnds) {
  DistinctBoards boards(DistinctBoards::Match::loose);
  EXPECT_EQ(boards.find_or_add(Board::from_xsb("@   \n $ .\n")), std::nullopt);
  EXPECT_EQ(boards.find_or_add(Board::from_xsb("@     \n##. $ \n")), 0U);
  EXPECT_EQ(boards.find_or_add(Board::from_xsb("@    \n $ . \n")), std::nullopt);
}

}  // namespace
}  // namespace soko
