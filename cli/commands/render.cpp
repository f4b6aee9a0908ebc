// `soko render`: a picture of a position, an animation of a game, or those of a whole collection.
#include "soko/render.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <istream>
#include <utility>

#include "command.hpp"
#include "input/input_buffer.hpp"
#include "input/level_stream.hpp"
#include "output/output.hpp"
#include "soko/analyze.hpp"
#include "soko/hint.hpp"
#include "soko/magnetic.hpp"
#include "soko/results.hpp"
#include "soko/solve.hpp"
#include "soko/verify.hpp"

namespace soko::cli {
namespace {

using render::Film;

struct Subject {
  std::shared_ptr<const InputFile> file;
  std::int64_t number = 0;
  std::string title;
  /// It may search. It reports what stands in its way, and throws QuietExit.
  std::function<Film()> film;
};

using Subjects = std::function<std::optional<Subject>()>;

[[noreturn]] void give_up(Exit status, const std::string& message) {
  console::error(message);
  throw QuietExit(status);
}

template <class AnyResult>
void require_solved(const std::string& name, const AnyResult& result) {
  if (result.status != Status::solved) {
    give_up(result.status == Status::unsolvable ? Exit::definite_no : Exit::limit_reached,
            name + ": no solution to show: " + result.message);
  }
}

std::string start_of_file(const std::string& path) {
  std::string start(4096, '\0');
  start.resize(open_input(path).read(start.data(), start.size()));
  return start;
}

class Render : public Command {
 public:
  void declare(Options& options) override {
    output_options_.declare(options, /*with_json=*/false);
    options.reword("-o,--output",
                   "Write there; the ending picks the format. A folder, as in pictures/, gets a "
                   "file for each level");
    options.choice("--to", "FORMAT", "Instead of the output's ending", formats_,
                   [this](const std::string& given) { format_ = given; });
    moves_.declare(options);
    options.value("--step", "N", "Show the position after N of the moves, or of a solution",
                  [this](const std::string& given) { step_ = parse_integer(given, 0, max_moves); });
    options.flag("--dead-squares", "Shade the squares from which a box can reach no goal",
                 shows_dead_squares_);
    options.flag("--analysis", "Mark idle boxes, spare squares and the boxes' routes",
                 shows_analysis_);
    options.integer("--solution", "N", "With --analysis: which really different one. Default: 1",
                    solution_, 1);
    options.choice("--theme", "THEME", "The colours, by default light", {"light", "dark"},
                   [this](const std::string& given) {
                     style_.theme = given == "dark" ? render::Theme::dark : render::Theme::light;
                   });
    options.integer("--square", "PIXELS", "The side of a square. Default: 48, less on large boards",
                    style_.square_pixels, render::least_square_pixels, render::most_square_pixels);
    options.integer("--columns", "N", "Of a sheet. Default: a few more than its rows", columns_, 1);
    options.integer("--speed", "N", "Moves a second in a GIF. Default: 10, or 2 magnetic pushes",
                    speed_, 1, 50);
    options.flag("--magnetic", "The input is magnetic puzzles; needed only for a pipe",
                 is_magnetic_);
    input_.declare(options);
    limits_.declare(options);
    options.footer(
        "An SVG or a PNG shows the level, or the position after --moves. A GIF plays --moves, or\n"
        "else the shortest stored solution, or else one that it finds. Magnetic pushes are "
        "written\n"
        "as 2.3R: the box's row and column, and the direction.\n"
        "\n"
        "Examples:\n"
        "  soko render levels.sok -o sheet.png\n"
        "  soko render levels.sok --to gif -o solutions/");
  }

  Exit run() override {
    const std::string& path = output_options_.path;
    std::error_code unreadable;
    const bool is_folder = path.ends_with('/') ||
                           path.ends_with(std::filesystem::path::preferred_separator) ||
                           std::filesystem::is_directory(platform::to_path(path), unreadable);
    if (format_.empty()) {
      format_ = is_folder || is_standard_stream(path) ? "svg" : output_options_.ending();
    }
    if (std::find(formats_.begin(), formats_.end(), format_) == formats_.end()) {
      throw Failure(path +
                    ": end the name in .svg, .png or .gif, or a folder's in /, or give --to");
    }
    inputs_ = moves_.files_with(input_);
    if (is_folder) {
      fill_folder(subjects());
      return status_;
    }
    Output output(path, output_options_.force, inputs_, Output::Kind::picture);
    if (output.is_terminal() && format_ != "svg") {
      throw Failure("a terminal cannot show a ." + format_ + " file; name one with -o");
    }
    fill_file(subjects(), output);
    output.close();
    return status_;
  }

 private:
  Subjects subjects() {
    is_magnetic_ = is_magnetic_ || input_looks_magnetic();
    if (shows_analysis_ ? is_magnetic_ || moves_.are_given() : solution_ != 0) {
      throw Failure(shows_analysis_
                        ? "--analysis is for the start of a classic level, without moves"
                        : "--solution is only for --analysis");
    }
    return is_magnetic_ ? magnetic_subjects() : classic_subjects();
  }

  void fill_file(const Subjects& next, Output& output) {
    std::vector<Subject> all;
    while (std::optional<Subject> subject = next()) {
      all.push_back(std::move(*subject));
      if (all.size() > 1 && (format_ == "gif" || moves_.are_given())) {
        throw Failure(std::string("the input has several levels; choose one with --level") +
                      (moves_.are_given() ? "" : ", or name a folder as in -o pictures/"));
      }
      if (all.size() > render::most_panels) {
        throw Failure("a sheet holds at most " + std::to_string(render::most_panels) +
                      " levels; choose some with --level, or name a folder as in -o pictures/");
      }
    }
    if (status_ != Exit::success) {
      throw QuietExit(status_);
    }
    if (all.empty()) {
      throw Failure("no level is selected");
    }
    if (all.size() == 1) {
      draw(at_step(all.front().film()), all.front().title, output);
      return;
    }
    const bool is_one_file = input_.files().size() == 1;
    std::vector<render::Sheet::Panel> panels;
    panels.reserve(all.size());
    for (const Subject& subject : all) {
      panels.push_back(
          {at_step(subject.film()).scene(),
           is_one_file ? static_cast<std::uint64_t>(subject.number) : panels.size() + 1});
    }
    const render::Sheet sheet(std::move(panels), columns_);
    if (format_ == "png") {
      write_png(sheet, style_, sink_for(output));
    } else {
      sink_for(output)(to_svg(sheet, style_, is_one_file ? all.front().file->info.title : ""));
    }
  }

  /// A level that cannot be drawn is reported, and the others go on.
  void fill_folder(const Subjects& next) {
    if (moves_.are_given()) {
      throw Failure("moves are for one level, so name a file and not a folder");
    }
    const std::string& folder = output_options_.path;
    for (std::int64_t count = 1; const std::optional<Subject> subject = next(); ++count) {
      try {
        const Film film = at_step(subject->film());
        std::error_code error;
        std::filesystem::create_directories(platform::to_path(folder), error);
        if (error) {
          throw Failure(folder + ": " + error.message());
        }
        std::string name = std::to_string(input_.files().size() == 1 ? subject->number : count);
        name.insert(0, 3 - std::min<std::size_t>(name.size(), 3), '0');
        Output output(folder + (folder.ends_with('/') ? "" : "/") + name + '.' + format_,
                      output_options_.force, inputs_, Output::Kind::picture);
        draw(film, subject->title, output);
        output.close();
      } catch (const QuietExit& exit) {
        if (exit.status == Exit::interrupted) {
          throw;
        }
        status_ = worse(status_, exit.status);
      }
    }
  }

  [[nodiscard]] bool needs_solution() const {
    return !moves_.are_given() && (format_ == "gif" || step_.value_or(0) > 0);
  }

  [[nodiscard]] Film at_step(Film film) const {
    if (step_ && *step_ > film.moves_left()) {
      throw Failure("--step: the game ends after move " + std::to_string(film.moves_left()));
    }
    for (std::size_t steps = step_.value_or(format_ == "gif" ? 0 : film.moves_left()); steps > 0;
         --steps) {
      film.advance();
    }
    return film;
  }

  /// Stopping by an exception leaves no draft behind.
  static render::Sink sink_for(Output& output) {
    return [&output, &stop = platform::catch_interrupts()](std::string_view bytes) {
      if (stop) {
        throw QuietExit(Exit::interrupted);
      }
      output.write(bytes);
    };
  }

  void draw(Film film, const std::string& title, Output& output) const {
    const render::Sink sink = sink_for(output);
    if (format_ == "gif") {
      const int usual_speed = is_magnetic_ ? 2 : 10;
      write_gif(std::move(film), style_, speed_ != 0 ? speed_ : usual_speed, sink);
    } else if (format_ == "png") {
      write_png(film.scene(), style_, sink);
    } else {
      sink(to_svg(film.scene(), style_, title));
    }
  }

  Subjects classic_subjects() {
    return [this, stream = std::make_shared<LevelStream>(input_)]() -> std::optional<Subject> {
      const std::optional<Entry> entry = stream->next();
      status_ = worse(status_, stream->status());
      if (!entry) {
        return std::nullopt;
      }
      return Subject{entry->file, entry->level.number, entry->level.title,
                     [this, own = *entry] { return classic_film(own); }};
    };
  }

  Film classic_film(const Entry& entry) {
    if (entry.level.fault) {
      entry.report_fault();
      throw QuietExit(Exit::error);
    }
    render::Scene scene{.board = entry.level.board};
    if (shows_dead_squares_) {
      scene.dead_squares = dead_squares(scene.board);
    }
    std::string moves = shows_analysis_ ? mark_analysis(entry, scene) : classic_moves(entry);
    return {std::move(scene), std::move(moves)};
  }

  /// Returns the moves to play.
  std::string mark_analysis(const Entry& entry, render::Scene& scene) {
    const Analysis analysis = analyze(
        scene.board, {limits_.limits(), intended_solution(entry.level)}, limits_.thread_count());
    require_solved(entry.name(), analysis.result);
    if (!analysis.idle_boxes || !analysis.spare_squares || !analysis.different_solutions) {
      console::warning(entry.name() + ": marks may be missing: " + analysis.result.message);
      status_ = worse(status_, Exit::limit_reached);
    }
    const std::vector<std::string> solutions =
        analysis.different_solutions.value_or(std::vector{analysis.result.solution});
    if (solution_ > solutions.size()) {
      throw Failure("--solution: the analysis lists only " + std::to_string(solutions.size()));
    }
    const std::string& moves = solutions[std::max<std::size_t>(solution_, 1) - 1];
    scene.idle_boxes = analysis.idle_boxes.value_or(std::vector<Place>());
    scene.spare_squares = analysis.spare_squares.value_or(std::vector<Place>());
    scene.routes = box_routes(scene.board, moves);
    return needs_solution() ? moves : "";
  }

  [[nodiscard]] std::string classic_moves(const Entry& entry) const {
    const Board& board = entry.level.board;
    if (!needs_solution()) {
      const Replay replay = verify(board, moves_.read(board));
      if (replay.first_illegal) {
        give_up(Exit::definite_no, entry.name() + ": " + replay.message);
      }
      return replay.moves;
    }
    const std::vector<Replay> stored = replay_solutions(entry.level);
    if (const Replay* const shortest = shortest_solution(stored, Objective::moves)) {
      return shortest->moves;
    }
    const Result result = solve(board, {.limits = limits_.limits()}, limits_.thread_count());
    require_solved(entry.name(), result);
    return result.solution;
  }

  /// A pipe cannot be looked into without using it up.
  [[nodiscard]] bool input_looks_magnetic() const {
    const std::string path = input_.files().front();
    std::error_code unreadable;
    return !input_.format && !is_standard_stream(path) &&
           std::filesystem::is_regular_file(platform::to_path(path), unreadable) &&
           looks_magnetic(start_of_file(path));
  }

  [[nodiscard]] Subjects magnetic_subjects() const {
    if (shows_dead_squares_) {
      throw Failure("--dead-squares is for classic levels only");
    }
    const std::string path = input_.files().front();
    const std::string file = is_standard_stream(path) ? "standard input" : path;
    std::vector<MagneticCase> cases;
    try {
      cases = selected_cases(path);
    } catch (const std::invalid_argument& error) {
      throw Failure(file + ": " + error.what());
    }
    return [this, file, cases, done = std::size_t{0}]() mutable -> std::optional<Subject> {
      if (done == cases.size()) {
        return std::nullopt;
      }
      const MagneticCase& chosen = cases[done++];
      const auto film = [this, file, chosen] {
        if (chosen.fault) {
          give_up(Exit::error, file + ": " + chosen.fault->message);
        }
        return Film(
            {.board = chosen.board},
            magnetic_pushes(chosen.board, file + ": case " + std::to_string(chosen.number)));
      };
      return Subject{std::make_shared<InputFile>(), chosen.number,
                     "Case " + std::to_string(chosen.number), film};
    };
  }

  [[nodiscard]] std::vector<MagneticCase> selected_cases(const std::string& path) const {
    if (input_.files().size() > 1) {
      throw std::invalid_argument("magnetic puzzles are drawn from one file at a time");
    }
    InputBuffer input(path);
    std::istream text(&input);
    MagneticReader reader(text, input_.encoding);
    std::vector<MagneticCase> chosen;
    std::int64_t selected = 0;
    while (std::optional<MagneticCase> next = reader.next()) {
      if (input_.selects(next->number) && selected++ % input_.shard_count == input_.shard - 1) {
        chosen.push_back(std::move(*next));
      }
    }
    if (chosen.empty()) {
      throw std::invalid_argument("there is no such case");
    }
    return chosen;
  }

  [[nodiscard]] std::vector<MagneticPush> magnetic_pushes(const Board& board,
                                                          const std::string& name) const {
    if (needs_solution()) {
      const MagneticResult result = MagneticSolver(limits_.limits()).solve(board);
      require_solved(name, result);
      return result.pushes;
    }
    std::vector<MagneticPush> pushes = moves_.read_with(parse_magnetic_pushes);
    MagneticGame game(board);
    for (std::size_t index = 0; index < pushes.size(); ++index) {
      if (const std::optional<Fault> fault = game.push(pushes[index])) {
        give_up(Exit::definite_no,
                name + ": push " + std::to_string(index + 1) + ": " + fault->message);
      }
    }
    return pushes;
  }

  std::vector<std::string> formats_ = {"svg", "png", "gif"};
  InputOptions input_;
  std::vector<std::string> inputs_;
  OutputOptions output_options_;
  MovesOptions moves_;
  LimitOptions limits_;
  render::Style style_;
  std::string format_;
  std::optional<std::size_t> step_;
  std::size_t columns_ = 0;
  int speed_ = 0;
  bool shows_dead_squares_ = false;
  bool shows_analysis_ = false;
  std::size_t solution_ = 0;
  bool is_magnetic_ = false;
  Exit status_ = Exit::success;
};

const Registration<Render> render_command("render",
                                          "Draw levels as SVG or PNG, or solutions as GIF");

}  // namespace
}  // namespace soko::cli
