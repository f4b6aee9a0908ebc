// `soko render`. Its files are read back by the formats' own libraries.
#include <gif_lib.h>
#include <gmock/gmock.h>
#include <png.h>

#include <algorithm>
#include <cstdlib>
#include <pugixml.hpp>

#include "render/art.hpp"
#include "soko/board.hpp"
#include "support/shell.hpp"

namespace soko::test {
namespace {

using render::Colour;
using render::Ink;
using render::Theme;
using testing::ElementsAre;
using testing::HasSubstr;

// Its shortest solution is rRR. The column at the left is outside the walls.
constexpr const char* corridor = "########\n #@ $ .#\n #     #\n #######\n";
// Either first push of case 1 breaks the group, and the second solves it.
constexpr const char* magnetic_tower = "2\n2 3\n.ox\n.ox\n1 3\n.ox\n";

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;

  /// At the usual size, counted from the corner of a square.
  [[nodiscard]] Colour at(Place place, int x, int y) const {
    return pixels.at(((12 + (48 * place.row) + y) * width) + 12 + (48 * place.column) + x);
  }
  /// A spot that is on the plain face of every piece.
  [[nodiscard]] bool shows(Ink ink, Place place, Theme theme = Theme::light) const {
    return at(place, 11, 24) == colour_of(ink, theme);
  }
};

Image draw_png(const Shell& shell, const std::string& arguments) {
  const Finished run = shell.run("soko render --to png " + arguments);
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  if (run.status != 0 ||
      png_image_begin_read_from_memory(&png, run.out.data(), run.out.size()) == 0) {
    throw std::runtime_error("no PNG: " + run.err);
  }
  png.format = PNG_FORMAT_RGB;
  Image image{static_cast<int>(png.width), static_cast<int>(png.height)};
  image.pixels.resize(std::size_t{png.width} * png.height);
  EXPECT_NE(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr), 0);
  return image;
}

struct Animation {
  std::vector<Image> frames;  // As a viewer shows them: each laid over the one before.
  std::vector<int> delays;
};

Animation draw_gif(const Shell& shell, const std::string& arguments) {
  const Finished run = shell.run("soko render --force -o out.gif " + arguments);
  GifFileType* gif = DGifOpenFileName((shell.folder() / "out.gif").c_str(), nullptr);
  if (run.status != 0 || gif == nullptr || DGifSlurp(gif) != GIF_OK) {
    throw std::runtime_error("no GIF: " + run.err);
  }
  Animation animation;
  Image screen{gif->SWidth, gif->SHeight};
  screen.pixels.resize(static_cast<std::size_t>(screen.width) * screen.height);
  for (int index = 0; index < gif->ImageCount; ++index) {
    GraphicsControlBlock control;
    DGifSavedExtensionToGCB(gif, index, &control);
    const GifImageDesc& window = gif->SavedImages[index].ImageDesc;
    for (int pixel = 0; pixel < window.Width * window.Height; ++pixel) {
      if (const int entry = gif->SavedImages[index].RasterBits[pixel];
          entry != control.TransparentColor) {
        const GifColorType colour = gif->SColorMap->Colors[entry];
        const int y = window.Top + (pixel / window.Width);
        screen.pixels.at((y * screen.width) + window.Left + (pixel % window.Width)) = {
            colour.Red, colour.Green, colour.Blue};
      }
    }
    animation.frames.push_back(screen);
    animation.delays.push_back(control.DelayTime);
  }
  DGifCloseFile(gif, nullptr);
  return animation;
}

int largest_difference(const Image& first, const Image& second) {
  int largest = 0;
  for (std::size_t index = 0; index < first.pixels.size(); ++index) {
    const Colour one = first.pixels[index];
    const Colour other = second.pixels.at(index);
    largest = std::max({largest, std::abs(one.red - other.red), std::abs(one.green - other.green),
                        std::abs(one.blue - other.blue)});
  }
  return largest;
}

class RenderCommand : public testing::Test {
 protected:
  RenderCommand() {
    shell_.write("a.xsb", corridor);
    shell_.write("m.in", magnetic_tower);
  }

  Shell shell_;
};

TEST_F(RenderCommand, APngShowsEachSquare) {
  const Image image = draw_png(shell_, "a.xsb");
  EXPECT_EQ(image.width, (8 * 48) + 24);
  EXPECT_EQ(image.height, (4 * 48) + 24);
  EXPECT_TRUE(image.shows(Ink::ground, {1, 0}));
  EXPECT_TRUE(image.shows(Ink::wall, {1, 1}));
  EXPECT_TRUE(image.shows(Ink::player, {1, 2}));
  EXPECT_TRUE(image.shows(Ink::floor, {1, 3}));
  EXPECT_TRUE(image.shows(Ink::box, {1, 4}));
  EXPECT_TRUE(image.shows(Ink::goal_pad, {1, 6}));
  EXPECT_TRUE(image.shows(Ink::floor, {2, 4}));
  EXPECT_TRUE(draw_png(shell_, "a.xsb --theme dark").shows(Ink::ground, {1, 0}, Theme::dark));
  EXPECT_EQ(draw_png(shell_, "a.xsb --square 8").width, (8 * 8) + 4);
}

TEST_F(RenderCommand, MovesAndStepsGiveAPosition) {
  EXPECT_TRUE(draw_png(shell_, "a.xsb --moves 3r").shows(Ink::placed, {1, 6}));
  EXPECT_TRUE(draw_png(shell_, "a.xsb --moves 3r --step 2").shows(Ink::box, {1, 5}));
  EXPECT_TRUE(draw_png(shell_, "a.xsb --step 1").shows(Ink::player, {1, 3}));
}

TEST_F(RenderCommand, AnAnalysisMarksIdleBoxesSpareSquaresAndRoutes) {
  shell_.write("idle.xsb", "#######\n#@$  .#\n#*    #\n#######\n");
  const Image image = draw_png(shell_, "idle.xsb --analysis");
  EXPECT_TRUE(image.shows(Ink::wall, {2, 1}));
  EXPECT_EQ(image.at({2, 3}, 24, 24), colour_of(Ink::wall, Theme::light));
  EXPECT_EQ(image.at({1, 3}, 24, 16), colour_of(Ink::floor, Theme::light));
  EXPECT_EQ(image.at({1, 3}, 24, 24), colour_of(Ink::route, Theme::light));
  for (const std::string wrong :
       {"--solution 1", "--analysis --solution 2", "--analysis --moves R"}) {
    EXPECT_EQ(shell_.run("soko render idle.xsb " + wrong).status, 2) << wrong;
  }
}

TEST_F(RenderCommand, DeadSquaresAreShadedIfAsked) {
  const Image image = draw_png(shell_, "a.xsb --dead-squares");
  EXPECT_TRUE(image.shows(Ink::dead, {2, 4}));
  EXPECT_TRUE(image.shows(Ink::floor, {1, 3}));
}

TEST_F(RenderCommand, ABrokenGroupLooksOtherThanAWholeOne) {
  const Image whole = draw_png(shell_, "m.in --level 1");
  EXPECT_TRUE(whole.shows(Ink::box, {0, 1}));
  EXPECT_EQ(whole.at({0, 1}, 24, 47), colour_of(Ink::link, Theme::light));
  const Image broken = draw_png(shell_, "--magnetic --level 1 --moves 1.2r < m.in");
  EXPECT_EQ(broken.at({0, 2}, 7, 24), colour_of(Ink::alarm, Theme::light));
  EXPECT_NE(broken.at({0, 1}, 24, 47), colour_of(Ink::link, Theme::light));
}

TEST_F(RenderCommand, EachFrameOfAGifIsThePictureOfThatStep) {
  for (const std::string input :
       {"a.xsb --moves durRR --dead-squares --square 20", "m.in --level 1 --theme dark"}) {
    const Animation animation = draw_gif(shell_, input);
    ASSERT_EQ(animation.frames.size(), input.starts_with("a.xsb") ? 6 : 3);
    for (std::size_t step = 0; step < animation.frames.size(); ++step) {
      // A GIF has few colours for the smooth edges.
      const Image still = draw_png(shell_, input + " --step " + std::to_string(step));
      EXPECT_LE(largest_difference(animation.frames[step], still), 24)
          << input << ", step " << step;
    }
  }
}

TEST_F(RenderCommand, AGifOfALargerMagneticGroupEndsInItsLastPicture) {
  const std::string input = "'" SOKO_SOURCE_DIR "/examples/magnetic.in' --level 1 --square 21";
  EXPECT_LE(largest_difference(draw_gif(shell_, input).frames.back(),
                               draw_png(shell_, input + " --step 22")),
            32);
}

TEST_F(RenderCommand, AGifPlaysTheShortestStoredSolutionThatSolves) {
  shell_.write("stored.sok",
               std::string(corridor) + "\nSolution\ndudurRR\n\nSolution\nrR\n\nSolution\ndurRR\n");
  EXPECT_THAT(draw_gif(shell_, "stored.sok --speed 20").delays, ElementsAre(100, 5, 5, 5, 5, 200));
  EXPECT_THAT(draw_gif(shell_, "a.xsb").delays, ElementsAre(100, 10, 10, 200));
  shell_.write("done.xsb", "####\n#@*#\n####\n");
  EXPECT_EQ(draw_gif(shell_, "done.xsb").frames.size(), 1);
}

TEST_F(RenderCommand, ATitleIsTextInAnSvg) {
  const std::string title = R"(</title><script>alert("&")</script>]]>)";
  const Finished run = shell_.run("soko render", corridor + ("Title: " + title + '\n'));
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(run.out.c_str())) << run;
  const pugi::xml_node svg = document.child("svg");
  EXPECT_EQ(svg.child_value("title"), title);
  EXPECT_STREQ(svg.attribute("viewBox").value(), "-12 -12 408 216");
  for (const pugi::xml_node child : svg.children()) {
    EXPECT_THAT(std::string(child.name()), testing::AnyOf("title", "path"));
  }
}

TEST_F(RenderCommand, WhatCannotBeDrawnSaysWhyAndLeavesNoFile) {
  shell_.write("stuck.xsb", "#####\n#$@.#\n#####\n");
  shell_.write("two.xsb", std::string(corridor) + '\n' + corridor);
  shell_.write("nobody.xsb", "#####\n# $.#\n#####\n");
  shell_.write("long.xsb", "@$." + std::string(300, '#') + '\n');
  shell_.write("no-goals.in", "1\n1 4\n.oo.\n");
  struct Case {
    const char* arguments;
    int status;
    const char* message;
  };
  for (const Case& bad : std::vector<Case>{
           {"a.xsb --moves ru -o x.png", 1, "move 2"},
           {"stuck.xsb -o x.gif", 1, "no solution to show"},
           {"m.in --level 1 --moves 1.2L,1.1L -o x.png", 1, "push 2"},
           {"m.in --level 1 --moves 1.2 -o x.png", 2, "push 1: expected a row"},
           {"m.in -o x.gif", 2, "--level"},
           {"m.in --level 3 -o x.png", 2, "no such case"},
           {"m.in --level 1 --dead-squares -o x.png", 2, "classic levels only"},
           {"no-goals.in -o x.png", 2, "line 2: case 1: 2 boxes and 0 goals"},
           {"--magnetic /dev/zero -o x.png", 2, "binary data"},
           {"m.in --level 1 --moves-file /dev/zero -o x.png", 2, "binary data"},
           {"two.xsb -o x.gif", 2, "--level"},
           {"nobody.xsb -o x.svg", 2, "no player"},
           {"missing.xsb -o x.svg", 2, "missing.xsb"},
           {"a.xsb -o x.jpg", 2, ".svg, .png or .gif"},
           {"a.xsb --step 4 -o x.png", 2, "ends after move 3"},
           {"long.xsb --square 256 -o x.png", 2, "past the limit"},
           {"a.xsb --moves '50001(du)' -o x.gif", 2, "limit of 100000"},
       }) {
    const Finished run =
        shell_.run("soko render " + std::string(bad.arguments) + "; s=$?; ls x.*; exit $s");
    EXPECT_EQ(run.status, bad.status) << bad.arguments;
    EXPECT_THAT(run.err, HasSubstr(bad.message)) << bad.arguments;
    EXPECT_EQ(run.out, "") << bad.arguments;
  }
}

TEST_F(RenderCommand, AFailedWriteLeavesTheOldPictureOrNone) {
  for (const std::string name : {"x.svg", "x.png", "x.gif"}) {
    const std::string command = "(ulimit -f 1; soko render a.xsb --force -o " + name + "); echo $?";
    EXPECT_EQ(shell_.run(command + "; ls x.*").out, "2\n");
    shell_.write(name, "old");
    EXPECT_EQ(shell_.run(command + "; cat x.*; rm x.*").out, "2\nold");
  }
}

TEST_F(RenderCommand, TheLargestBoardTakesLittleMemoryAndItsFramesAreSmall) {
  if (SOKO_SANITIZED) {
    GTEST_SKIP() << "the sanitizers hold memory of their own";
  }
  shell_.write("big.xsb", "128#|#@$.123-#|125(#126-#|)128#\n");
  for (const std::string name : {"big.png", "big.gif"}) {
    const Finished run = shell_.run(
        "command time -f %M soko render big.xsb --moves '500(du)R' --memory-limit 16 -o " + name);
    ASSERT_EQ(run.status, 0) << run;
    EXPECT_LT(std::stoi(run.err), 16 * 1024);
  }
  GifFileType* gif = DGifOpenFileName((shell_.folder() / "big.gif").c_str(), nullptr);
  ASSERT_EQ(DGifSlurp(gif), GIF_OK);
  EXPECT_EQ(gif->ImageCount, 1002);
  const GifImageDesc& push = gif->SavedImages[gif->ImageCount - 1].ImageDesc;
  EXPECT_EQ(std::pair(push.Width, push.Height), std::pair(36, 12));
  DGifCloseFile(gif, nullptr);
}

TEST_F(RenderCommand, AFileIsOverwrittenOnlyByForce) {
  shell_.write("old.SVG", "old");
  EXPECT_EQ(shell_.run("soko render a.xsb -o old.SVG").status, 2);
  EXPECT_EQ(shell_.read("old.SVG"), "old");
  EXPECT_EQ(shell_.run("soko render a.xsb -o old.SVG --force").status, 0);
  EXPECT_THAT(shell_.read("old.SVG"), testing::StartsWith("<svg"));
}

TEST(Render, ACollectionGoesOntoOneSheetOrIntoAFolder) {
  const Shell shell;
  shell.write("a.xsb", std::string(corridor) + "\n#####\n#@$.#\n#####\n");
  const Image sheet = draw_png(shell, "a.xsb --columns 1");
  EXPECT_EQ(sheet.width, (9 * 48) + 24);
  EXPECT_EQ(sheet.height, (11 * 48) + 24);
  // Half a square from the top, and in the middle of the column.
  EXPECT_EQ(sheet.at({1, 4}, 24 + 11, 24 + 24), colour_of(Ink::box, Theme::light));
  EXPECT_EQ(sheet.at({7, 4}, 11, 24 + 24), colour_of(Ink::box, Theme::light));

  ASSERT_EQ(shell.run("soko render a.xsb -o all/").status, 0);
  EXPECT_EQ(shell.read("all/002.svg"), shell.run("soko render a.xsb --level 2").out);
  EXPECT_EQ(shell.run("soko render a.xsb -o all").status, 2);
  EXPECT_THAT(shell.run("soko render a.xsb -o a.gif").err, HasSubstr("name a folder"));

  shell.write("b.xsb", std::string("#####\n#@.$#\n#####\n\n") + corridor);
  EXPECT_EQ(shell.run("soko render b.xsb --to gif -o films/").status, 1);
  EXPECT_TRUE(shell.has("films/002.gif") && !shell.has("films/001.gif"));
}

}  // namespace
}  // namespace soko::test
