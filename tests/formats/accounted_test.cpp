// Every row, every list of moves and every byte of a title is accounted for, or the cause is named.
#include <gmock/gmock.h>

#include "formats/text/strings.hpp"
#include "soko/formats.hpp"
#include "soko/games.hpp"

namespace soko {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::ThrowsMessage;

const std::string corner = "#####\n#@  #\n# $ #\n#  .#\n#####\n";
const std::string hall = "######\n#@ $.#\n######\n";
constexpr OptionNames option_names = {"FROM", "SYMBOLS", "KEY", "ENCODING", "NOTATION", "MEMORY"};

Level sole_level(const std::string& text, const ReadOptions& options = {}) {
  const std::vector<Level> levels = read_collection(text, options).levels;
  EXPECT_THAT(levels, SizeIs(1)) << text;
  return levels.at(0);
}

/// Of the input as a whole, or else of its first level.
std::string refusal_of(const std::string& text, ReadOptions options = {}) {
  options.names = option_names;
  try {
    return read_collection(text, options).levels.at(0).fault.value_or(Fault{}).message;
  } catch (const FormatError& error) {
    return error.what();
  }
}

/// As in `Corner:dRurD Hall:rR`.
std::string titles_and_moves(const std::string& text, const ReadOptions& options = {}) {
  std::string all;
  for (const Level& level : read_collection(text, options).levels) {
    all += (all.empty() ? "" : " ") + level.title;
    for (const Game& game : level.games) {
      all += ':' + game.moves;
    }
  }
  return all;
}

TEST(Rows, NoPartOfABoardGetsAVerdict) {
  const Board whole = Board::from_xsb("######\n#    #\n# $@.#\n#    #\n######");
  const std::string drawn = whole.to_xsb();
  for (const std::string between : {"", ",", "+", "\n", ",\n,", "// next", "and then\nthis one",
                                    "<br>", "; row", "; 1", "\nRow:\n", "],\n["}) {
    for (const auto& [before, after] :
         {std::pair("", ""), std::pair("\"", "\""), std::pair("  add(\"", "\");")}) {
      std::string text;
      for (const std::string_view row : formats::split(formats::trim_end(drawn), '\n')) {
        text += (text.empty() ? "" : between + '\n') + before + std::string(row) + after + '\n';
      }
      for (const Level& level : read_collection(hall + '\n' + text).levels) {
        EXPECT_TRUE(level.number == 1 || level.fault || level.board == whole) << text;
      }
    }
  }
}

TEST(Rows, AnOpenBoardIsWholeOnlyIfNoRowLiesAround) {
  EXPECT_THAT(refusal_of("#####\n\n#@$.#\n"), HasSubstr("line 1 may hold another of its rows"));
  EXPECT_THAT(refusal_of("#@$.#\nWords\n\n## ##\n"), HasSubstr("line 4 may hold another"));
  EXPECT_THAT(refusal_of("█████\n#@$.#\n█████"), HasSubstr("line 1 may hold another"));
  EXPECT_THAT(read_collection("[\"#####\"]\n[\"#@$.#\"]").levels.at(1).fault.value().message,
              HasSubstr("seems to be one row"));
  EXPECT_THAT(refusal_of("#####\n#@$.#\n#|###"), HasSubstr("the '|' at line 3"));
  for (const char* text : {"### Open\n\n#@$.#\n", "=======\n; ####\n#@$.#\n", "#@$.#\n\n#.$@#"}) {
    EXPECT_EQ(refusal_of(text), "") << text;
  }
}

TEST(Rows, ThatAProgramPassesAreOpenedByNoEmptyLine) {
  for (const char* text : {"######\n\n#@ $.#\n\n######\n\n", "######\r#@ $.#\r######"}) {
    EXPECT_EQ(board_from_text(text).to_xsb(), hall);
  }
  const std::string split = "######\n#@ $.#\n\n######";
  EXPECT_THAT([&] { board_from_text(split); }, ThrowsMessage<FormatError>(HasSubstr("line 3")));
  EXPECT_EQ(board_from_text(board_to_text(Board::from_xsb(split))), Board::from_xsb(split));
}

TEST(Rows, OfARoomWithoutPiecesReadTheSameOnOneLine) {
  const Level drawn = sole_level("#####\n#   #\n#  ##\n####\n");
  EXPECT_EQ(drawn.board.height(), 4);
  for (const std::string packed : {"5#|#3-#|#--##|4#", "#####|#   #|#  ##|####"}) {
    EXPECT_EQ(sole_level(packed).board, drawn.board) << packed;
  }
}

TEST(Rows, OfFloorAreNoTitle) {
  const ReadOptions digits = {.symbols = "floor=0,wall=1,goal=2,box=3,player=4"};
  for (const char* text : {"maps[0]=[[0,0,0,0,0],\n[1,1,1,1,1],\n[1,4,3,2,1],\n[1,1,1,1,1]];",
                           "0,0,0,0,0\n1,1,1,1,1\n1,4,3,2,1\n1,1,1,1,1\n0,0,0,0,0",
                           "map: [\n'00000',\n'11111',\n'14321',\n'11111',\n'00000',\n]"}) {
    const Level level = sole_level(text, digits);
    EXPECT_EQ(level.board.to_xsb(), "#####\n#@$.#\n#####\n") << text;
    EXPECT_EQ(level.title, "") << text;
  }
}

TEST(Games, AreFoundOnTheLineOfTheirTitle) {
  for (const char* line :
       {"Solution (Moves: 5, Pushs: 2): dRurD", "Solution 5/2 dRurD", "Solution = dRurD",
        "Solution dRurD", "Solution: dRurD (5 moves)", "Solution: d,R,u,r,D", "Solution: dRurD.",
        "Best solution: dRurD", "Moves: dRu\nrD", "Lösung: dRurD", "; dRurD",
        "; Solution\n; dRu\n; rD", "Solution\n\ndRu\n\nrD", "Solution\n\"dRurD\""}) {
    EXPECT_EQ(titles_and_moves(corner + "Title: A\n" + line), "A:dRurD") << line;
  }
  for (const char* line :
       {"Solution by Ruud", "Solution by: Ruud", "Author: Ruud", "Mood: dull", "Solution: d1r1"}) {
    EXPECT_EQ(titles_and_moves(corner + "Title: A\n" + line), "A") << line;
  }
}

TEST(Games, ADamagedOneIsNotPlayedInPart) {
  for (const char* lines :
       {"Solution\ndRu\nrxD", "Solution\ndxRu\nrD", "Solution (5): dRxrD", "Solution: dR\nuxr\nD",
        "dRuxrrllr\nD", "dRu\nrlrlrD is what I found"}) {
    const Level level = sole_level(corner + '\n' + lines);
    ASSERT_THAT(level.games, SizeIs(1)) << lines;
    EXPECT_THAT(level.games[0].fault, HasSubstr("unknown character")) << lines;
  }
  const Level level =
      sole_level(corner + "Solution\n2 4 1\n4 x", {.moves_format = MoveFormat::ragen});
  EXPECT_THAT(level.games.at(0).fault, HasSubstr("'x' is not a move"));
}

TEST(Games, OfABoardThatWasNotReadAreNotPlayedOnAnother) {
  for (const char* unread :
       {"11111\n14321\n11111\n", "<r>#####</r> top\n<r>#@$.#</r> middle\n<r>#####</r> last\n"}) {
    EXPECT_THAT(sole_level(corner + '\n' + unread + "Solution\nR").games.at(0).fault,
                HasSubstr("may be for the board that could not be read"));
  }
}

TEST(Games, MayStandBeforeTheirBoard) {
  // `=` stands for the title, `>` for the moves and `_` for the board.
  for (const std::string habit :
       {"Title: =\nSolution:\n>\n_\n", "Title: =\n\nSolution\n>\n\n_\n", "=\n>\n_\n",
        "; =\nSolution: >\n_\n", "Solution\n>\n_Title: =\n\n", "=\n\nSolution 1: >\n\n_\n"}) {
    const auto fill = [&](const char* title, const char* moves, const std::string& board) {
      std::string text;
      for (const char sign : habit) {
        text += sign == '='   ? title
                : sign == '>' ? moves
                : sign == '_' ? board
                              : std::string(1, sign);
      }
      return text;
    };
    EXPECT_EQ(titles_and_moves(fill("Corner", "dRurD", corner) + fill("Hall", "rR", hall)),
              "Corner:dRurD Hall:rR")
        << habit;
  }
  EXPECT_EQ(titles_and_moves("Title: A\n" + corner + "\nTitle: B\nSolution\nrR\n" + hall),
            "A B:rR");
  // A wrong solution stays where it was put, though it fits the next board.
  EXPECT_EQ(titles_and_moves(corner + "\nSolution\nrR\n\n" + hall), ":rR ");
}

TEST(Games, AnyThatDoesNotSolveIsASavedGame) {
  const auto saved = [](const std::string& games) {
    return saved_game(read_collection(corner + '\n' + games + "\n\n" + hall).levels.at(0));
  };
  for (const char* games : {"My try\ndRu", "dRu", "SaveGame: dRu", "Solution\ndRu",
                            "Monday\ndRu\n\nBest\ndRurD", "Try\ndRu\n\nSaveGame\n[r]L"}) {
    EXPECT_EQ(saved(games), "dRu") << games;
  }
  EXPECT_EQ(saved("Best\ndRurD"), std::nullopt);
  EXPECT_EQ(saved("Status: dull"), std::nullopt);
  for (const char* note :
       {"Author: Me\nPosition: dRu", "Date: Monday\n; dRu", "Best\ndRurD\nSo far = dRu"}) {
    EXPECT_THAT([&] { saved(note); }, ThrowsMessage<FormatError>(HasSubstr("dRu' may be a saved")));
  }
  EXPECT_THROW(saved("SaveGame\ndown right\nAuthor: Me"), FormatError);
  EXPECT_THAT([&] { saved("SaveGame\n[rrr]L"); }, ThrowsMessage<FormatError>(HasSubstr("reverse")));
}

TEST(Games, InSlcAreKept) {
  EXPECT_EQ(titles_and_moves("<LevelCollection><Level Id='A'><L>#@$.#</L><Solution>R</Solution>"
                             "</Level></LevelCollection>"),
            "A:R");
}

TEST(Encodings, ATitleIsRightOrTheEncodingIsAskedFor) {
  const std::vector<std::array<const char*, 3>> titles = {
      {"Shift_JIS", "\x91\x71\x8C\xC9\x94\xD4", "倉庫番"},
      {"Shift_JIS", "\x91\x71\x8C\xC9", "倉庫"},
      {"Shift_JIS", "\x91\x71 2", "倉 2"},
      {"shift-jis", "\x83\x41\x83\x43 \\", "アイ \\"},
      {"GBK", "\xB5\xDA 1 \xB9\xD8", "第 1 关"},
      {"cp1251", "\xD1\xEA\xEB\xE0\xE4", "Склад"},
      {"koi8_r", "\xF3\xCB\xCC\xC1\xC4 1", "Склад 1"},
      {"windows-1250", "Ma\xB3y pok\xF3j", "Mały pokój"},
      {"windows-1250", "Du\xBFy", "Duży"},
      {"windows-1250", "Bludi\x9At\xEC", "Bludiště"},
      {"windows-1250", "Dvo\xF8\xE1k", "Dvořák"},
      {"windows-1250", "T\xF8i bedny", "Tři bedny"},
      {"windows-1250", "Ko\xE8ka", "Kočka"},
      {"windows-1250", "Wi\xEAzienie", "Więzienie"},
      {"windows-1250", "Els\xF5 szint", "Első szint"},
      {"windows-1254", "K\xFDrm\xFDz\xFD", "Kırmızı"},
      {"ISO-8859-2", "Ko\xB9ice", "Košice"},
      {"windows-1253", "\xC1\xF0\xEF\xE8\xDE\xEA\xE7", "Αποθήκη"},
      {"Big5", "\xAD\xDC\xAE\x77", "倉庫"},
      {"EUC-KR", "\xC3\xA2\xB0\xED", "창고"}};
  for (const auto& [encoding, bytes, title] : titles) {
    const std::string text = hall + "Title: " + bytes;
    EXPECT_THAT(refusal_of(text), HasSubstr("line 4 is in another encoding")) << encoding;
    EXPECT_THAT(refusal_of(text), HasSubstr("ENCODING names")) << encoding;
    EXPECT_EQ(sole_level(text, {.encoding = encoding}).title, title);
  }
  const Level western = sole_level(hall +
                                   "Title: \x93"
                                   "A\xE7\xE3o\x94 \xE0 \xE9t\xE9");
  EXPECT_EQ(western.title, "“Ação” à été");
  EXPECT_EQ(western.warnings.at(0).reason, "assumed_encoding");
  EXPECT_EQ(refusal_of(hall + "Title: \xD1", {.encoding = "UTF-8"}),
            "line 4 is not valid in the encoding UTF-8");
  EXPECT_THROW(ReadOptions{.encoding = "klingon"}.check(), std::invalid_argument);
}

TEST(Encodings, WesternTitlesNeedNoName) {
  const std::vector<std::array<const char*, 2>> titles = {
      {"\xBFQu\xE9 tal, se\xF1or?", "¿Qué tal, señor?"},
      {"L\x92\xE9l\xE8ve n\xB0 5 \x96 c\x9Cur", "L’élève n° 5 – cœur"},
      {"Gr\xF6\xDFt, \xA9 \xC6r\xF8", "Größt, © Ærø"},
      {"Pi\xE8ge \xE0 la for\xEAt, o\xF9?", "Piège à la forêt, où?"},
      {"H\xE5kan, Jo\xE3o, Niccol\xF2", "Håkan, João, Niccolò"},
      {"3\xB2 \x95 \xBD", "3² • ½"},
      {"\xAB\xC9t\xE9\xBB \xA3 \xB7\xB7\xB7", "«Été» £ ···"}};
  for (const auto& [bytes, title] : titles) {
    EXPECT_EQ(sole_level(hall + "Title: " + bytes).title, title);
  }
}

TEST(Encodings, Utf16KeepsPairsAndRefusesHalves) {
  const auto with_title = [](const std::u16string& title) {
    std::string bytes = "\xFF\xFE";
    for (const char16_t unit : u"#@$.#\n; " + title) {
      bytes += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    }
    return bytes;
  };
  EXPECT_EQ(sole_level(with_title(u"\U0001F4E6"), {.encoding = "GBK"}).title, "\U0001F4E6");
  EXPECT_EQ(refusal_of(with_title({0xD800, u'!'})), "line 2 is not valid in the encoding UTF-16LE");
}

TEST(Advice, NamesOnlyAnOptionThatExistsAndWasNotGiven) {
  const std::string odd = "#####\n#@&.#\n#####";
  EXPECT_THAT(refusal_of(odd), HasSubstr("; SYMBOLS "));
  EXPECT_EQ(sole_level(odd).fault.value().message, "unknown character '&' at line 2, column 3");
  for (const std::string& text : {odd, std::string("Words")}) {
    EXPECT_THAT(refusal_of(text, {.symbols = "box=!"}), Not(HasSubstr("SYMBOLS")));
  }
  EXPECT_THAT(refusal_of(R"({"a":1})"), HasSubstr("its keys are a; KEY "));
  EXPECT_EQ(refusal_of(R"({"a":1})", {.board_key = "b"}),
            R"(the object at line 1 has no "b"; its keys are a)");
  EXPECT_THAT(refusal_of(R"({"a":1})", {.board_key = "a"}), HasSubstr("a number where a board"));
  EXPECT_THAT(refusal_of("<?xml version='1.0'?><Map><Row>#@$.#</Row></Map>"), HasSubstr("not SLC"));
  EXPECT_THAT(refusal_of("<Map>\n<Row>#@$.#</Row>\n</Map>"), HasSubstr("line 2 may hold a row"));
}

TEST(JsonLevels, AKeyMayNameAListOfThem) {
  const std::vector<std::array<const char*, 3>> cases = {
      {"all", R"({"all":[{"name":"a","rows":["@$."],"solution":"R"},{"xsb":".$@"}]})", "a:R "},
      {"all", R"({"all":["#@$.#\n#####",["#.$@#"]]})", " "},
      {"all", R"({"all":{"a":["#@$.#"],"b":{"board":".$@"}}})", "a b"},
      {"p.all.m", R"({"p":{"all":[{"title":"a","m":"@$."},{"title":"b","m":".$@"}]}})", "a b"},
      {"", "{\"levels\":[\n{\"board\":\"@$.\"},\n{\"board\":\".$@\"}]}", " "},
      {"", "{\n\"board\":\"@$.\"\n}\n{\n\"board\":\".$@\"\n}", " "}};
  for (const auto& [key, text, expected] : cases) {
    const std::vector<Level> levels = read_collection(text, {.board_key = key}).levels;
    ASSERT_THAT(levels, SizeIs(2)) << text;
    EXPECT_FALSE(levels[0].fault || levels[1].fault) << text;
    EXPECT_EQ(formats::trim(titles_and_moves(text, {.board_key = key})), formats::trim(expected));
  }
  EXPECT_THAT(refusal_of(R"({"board":["#####",null,"#@$.#","#####"]})"), HasSubstr("row 2"));
}

TEST(JsonLevels, ABoardMayStandAmidProse) {
  const std::string board = R"(######\n#@ $.#\n######)";
  const Level level = sole_level(R"({"board":"Solve this.\n)" + board + R"(\nSay it like\nRRU"})");
  EXPECT_EQ(level.board.to_xsb(), hall);
  EXPECT_EQ(level.title, "");
  EXPECT_THAT(level.games, IsEmpty());
  EXPECT_THAT(refusal_of(R"({"board":"An example:\n)" + board + R"(\nNow:\n)" + board + "\"}"),
              HasSubstr("more than one board"));
  EXPECT_THAT(refusal_of(R"({"board":"xxxxxx\n#@ $.#\n######"})"), HasSubstr("'x'"));
}

}  // namespace
}  // namespace soko
