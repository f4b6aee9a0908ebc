// Parses the command line, runs the chosen command and turns what it throws into an exit status.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <new>

#include "command.hpp"
#include "output/console.hpp"
#include "output/output.hpp"
#include "system/platform.hpp"

namespace soko::cli {
namespace {

/// The order of the help. A command that is not named here comes last.
constexpr auto help_order = std::to_array<std::string_view>(
    {"solve", "verify", "optimize", "hint", "analyze", "check", "convert", "generate", "render",
     "grade", "dataset", "split", "overlap", "path", "magnetic"});

std::vector<CommandEntry> commands_in_help_order() {
  std::vector<CommandEntry> commands = registered_commands();
  const auto rank = [](const CommandEntry& command) {
    return std::find(help_order.begin(), help_order.end(), command.name);
  };
  std::sort(commands.begin(), commands.end(),
            [&](const auto& first, const auto& second) { return rank(first) < rank(second); });
  return commands;
}

/// CLI11 reads meaning into some values: `[a,b]` is a list, `solve` a command, and an empty one is
/// none. With this before it, a value is only text.
constexpr char literal_prefix = '\x1F';

void protect_values(std::vector<std::string>& arguments, const Options& options) {
  const auto takes_value = [&](std::string_view name) {
    return std::any_of(options.entries().begin(), options.entries().end(), [=](const auto& entry) {
      return entry.kind != Options::Kind::flag && entry.names.ends_with(name);
    });
  };
  bool are_options_over = false;
  for (auto argument = arguments.begin() + 1; argument != arguments.end(); ++argument) {
    const std::size_t equals = argument->find('=');
    if (are_options_over || !argument->starts_with('-')) {
      argument->insert(0, 1, literal_prefix);
    } else if (argument->starts_with("--") && equals != std::string::npos &&
               takes_value(argument->substr(0, equals))) {
      argument->insert(equals + 1, 1, literal_prefix);
    }
    are_options_over = are_options_over || *argument == "--";
  }
}

void set_option(const Options& options, const Options::Entry& entry, const std::string& given) {
  try {
    options.apply(entry, given.substr(given.starts_with(literal_prefix) ? 1 : 0));
  } catch (const Failure& failure) {
    throw Failure(entry.names.substr(entry.names.find(',') + 1) + ": " + failure.what());
  }
}

void add_option(CLI::App& parser, const Options& options, const Options::Entry& entry) {
  if (entry.kind == Options::Kind::flag) {
    parser.add_flag_callback(entry.names, [&] { options.apply(entry, ""); }, entry.help);
    return;
  }
  const auto set_all = [&](const CLI::results_t& values) {
    for (const std::string& given : values) {
      set_option(options, entry, given);
    }
    return true;
  };
  CLI::Option* option = parser.add_option(entry.names, set_all, entry.help);
  option->type_name(entry.value_name);
  if (entry.kind == Options::Kind::arguments) {
    option->expected(1, -1)->allow_extra_args();
  } else if (entry.kind == Options::Kind::value) {
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  } else if (entry.kind == Options::Kind::values) {
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

Exit print(const std::string& text) {
  Output output;
  output.write(text);
  output.close();
  return Exit::success;
}

Exit run(std::vector<std::string> arguments) {
  CLI::App program("A Sokoban engine.", "soko");
  program.set_version_flag("--version", "soko " SOKO_VERSION);
  program.footer("`soko COMMAND --help` lists a command's options.");
  program.require_subcommand(0, 1);
  program.allow_windows_style_options(false);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");

  const std::string first = arguments.empty() ? "" : arguments.front();
  const bool names_command = !first.empty() && first.front() != '-';
  std::unique_ptr<Command> command;
  Options options;
  std::vector<std::string> names;
  for (const CommandEntry& entry : commands_in_help_order()) {
    names.emplace_back(entry.name);
    // Parsers for the other commands would take a noticeable part of an easy level's time.
    if (names_command && entry.name != first) {
      continue;
    }
    CLI::App* parser = program.add_subcommand(names.back(), std::string(entry.summary));
    parser->group("Commands");
    if (names_command) {
      command = entry.make();
      command->declare(options);
      for (const Options::Entry& option : options.entries()) {
        add_option(*parser, options, option);
      }
      protect_values(arguments, options);
      parser->footer(options.footer());
    }
  }
  if (names_command && !command) {
    throw Failure("'" + first + "' is not a command; expected " + list_choices(names));
  }

  try {
    std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back.
    program.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return print(program.help());
  } catch (const CLI::CallForVersion& version) {
    return print(std::string(version.what()) + '\n');
  } catch (const CLI::ParseError& error) {
    std::string message = error.what();
    std::erase(message, literal_prefix);
    throw Failure(message + "; see `soko " + (command ? first + ' ' : "") + "--help`");
  }
  if (!command) {
    console::write(program.help());
    return Exit::error;
  }
  return command->run();
}

}  // namespace
}  // namespace soko::cli

int main(int argc, char** argv) {
  namespace cli = soko::cli;
  cli::Exit status = cli::Exit::error;
  try {
    status = cli::run(cli::platform::start_process(argc, argv));
  } catch (const cli::QuietExit& quiet) {
    status = quiet.status;
  } catch (const std::bad_alloc&) {
    cli::console::error("out of memory");
  } catch (const std::exception& error) {
    cli::console::error(error.what());
  }
  cli::console::show_progress("");
  return static_cast<int>(status);
}
