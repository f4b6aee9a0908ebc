// soko_manual FOLDER: writes the man page and the shell completions from the commands' options,
// and interface.json, which scripts/describe reads.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include "arguments/described_options.hpp"
#include "command.hpp"
#include "soko/parameters.hpp"

namespace soko::cli {
namespace {

using Entry = Options::Entry;

struct DescribedCommand {
  std::string name;
  std::string summary;
  std::string arguments;  ///< As in ` [FILE...]`.
  std::vector<Entry> options;
  std::string footer;
};
using Commands = std::vector<DescribedCommand>;

Commands describe_commands() {
  Commands commands;
  for (const CommandEntry& entry : registered_commands()) {
    Options options;
    entry.make()->declare(options);
    DescribedCommand command = {.name = std::string(entry.name),
                                .summary = std::string(entry.summary),
                                .footer = options.footer()};
    for (const Entry& option : options.entries()) {
      if (option.names.starts_with('-')) {
        command.options.push_back(option);
      } else {
        command.arguments = option.kind == Options::Kind::arguments ? " [FILE...]" : " [FILE]";
      }
    }
    command.options.push_back({Options::Kind::flag, "-h,--help", "", "List these options"});
    commands.push_back(command);
  }
  std::sort(commands.begin(), commands.end(),
            [](const DescribedCommand& a, const DescribedCommand& b) { return a.name < b.name; });
  return commands;
}

std::string replaced(std::string_view text, char symbol, std::string_view by) {
  std::string result;
  for (const char& each : text) {
    result += each == symbol ? by : std::string_view(&each, 1);
  }
  return result;
}

/// The short one, if it has one, and the long one.
std::vector<std::string> names_of(const Entry& option) {
  const std::size_t comma = option.names.find(',');
  if (comma == std::string::npos) {
    return {option.names};
  }
  return {option.names.substr(0, comma), option.names.substr(comma + 1)};
}

std::string choices_of(const Entry& option) {
  std::string words;
  for (const std::string& choice : option.choices) {
    words += (words.empty() ? "" : " ") + choice;
  }
  return words;
}

bool takes_value(const Entry& option) { return option.kind != Options::Kind::flag; }
bool takes_file(const Entry& option) {
  return option.value_name == "FILE" || option.value_name == "DIR";
}

/// For all three shells.
std::string in_quotes(std::string_view text) { return '\'' + replaced(text, '\'', "'\\''") + '\''; }

std::string roff(std::string_view text) {
  return "\\&" + replaced(replaced(replaced(text, '\\', "\\e"), '-', "\\-"), '\n', "\n\\&") + '\n';
}

std::string man_page(const Commands& commands) {
  std::string page = ".TH SOKO 1 \"\" \"soko " SOKO_VERSION R"("
.SH NAME
soko \- solve, check, shorten, convert and generate Sokoban levels
.SH SYNOPSIS
.B soko
.I COMMAND
.RI [ OPTION ...]
.RI [ FILE ...]
.SH DESCRIPTION
A FILE of \-, or none, means standard input.
Results go to standard output, progress and warnings to standard error.
Every solution is replayed before it is printed, and "unsolvable" and "optimal" are proofs.
.SH COMMANDS
)";
  for (const DescribedCommand& command : commands) {
    page += ".SS soko " + command.name + command.arguments + '\n' + roff(command.summary + '.');
    for (const Entry& option : command.options) {
      page += ".TP\n.B " + roff(replaced(option.names, ',', ", ") + ' ' + option.value_name) +
              roff(option.help);
    }
    if (!command.footer.empty()) {
      page += ".PP\n.nf\n" + roff(command.footer) + ".fi\n";
    }
  }
  return page + R"(.SH EXIT STATUS
.IP 0
Every level got what was asked for.
.IP 1
A definite no: an unsolvable level, a lost position, moves that do not solve.
.IP 2
Wrong usage, unreadable input, an invalid level, an impossible request or a failed write.
.IP 3
A limit came first.
.IP "130, 141"
Interrupted, or the pipe was closed. What was finished is written.
)";
}

std::string bash_completion(const Commands& commands) {
  std::string names;
  std::string values;
  std::string options;
  for (const DescribedCommand& command : commands) {
    names += command.name + ' ';
    options += "    " + command.name + ":*:-*) words='";
    for (const Entry& option : command.options) {
      options += replaced(option.names, ',', " ") + ' ';
      for (const std::string& name : names_of(option)) {
        if (takes_value(option) && !takes_file(option)) {
          values += "    " + command.name + ':' + name +
                    ":*) words=" + in_quotes(choices_of(option)) + " ;;\n";
        }
      }
    }
    options += "' ;;\n";
  }
  return R"(_soko() {
  local words command=${COMP_WORDS[1]}
  ((COMP_CWORD > 1)) || command=
  case $command:$3:$2 in
    :*) words=')" +
         names + "--help --version' ;;\n" + values + options +
         R"(    *) compopt -o default; return ;;
  esac
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}
complete -F _soko soko
)";
}

std::string zsh_completion(const Commands& commands) {
  std::string names;
  std::string cases;
  for (const DescribedCommand& command : commands) {
    names += "\n    " + in_quotes(command.name + ':' + command.summary);
    cases += "  " + command.name + ") _arguments";
    for (const Entry& option : command.options) {
      std::string meaning = '[' + replaced(option.help, ']', "\\]") + ']';
      if (takes_value(option)) {
        meaning += ':' + option.value_name + ':' +
                   (takes_file(option) ? "_files" : '(' + choices_of(option) + ')');
      }
      const std::string repeats = option.kind == Options::Kind::values ? "*" : "";
      for (const std::string& name : names_of(option)) {
        cases += " \\\n    " + in_quotes(repeats + name + meaning);
      }
    }
    cases += command.arguments.empty() ? " ;;\n" : " '*:file:_files' ;;\n";
  }
  return "#compdef soko\nif ((CURRENT == 2)); then\n  local -a names=(" + names +
         ")\n  _describe command names\n  return\nfi\nshift words\n((CURRENT--))\n"
         "case $words[1] in\n" +
         cases + "esac\n";
}

std::string fish_completion(const Commands& commands) {
  std::string script;
  for (const DescribedCommand& command : commands) {
    script += "complete -c soko -f -n __fish_use_subcommand -a " + command.name + " -d " +
              in_quotes(command.summary) + '\n';
    for (const Entry& option : command.options) {
      script += "complete -c soko -n '__fish_seen_subcommand_from " + command.name + '\'';
      for (const std::string& name : names_of(option)) {
        script +=
            (name.starts_with("--") ? " -l " : " -s ") + name.substr(name.find_first_not_of('-'));
      }
      if (takes_value(option)) {
        script += takes_file(option) ? " -r" : " -x -a " + in_quotes(choices_of(option));
      }
      script += " -d " + in_quotes(option.help) + '\n';
    }
  }
  return script;
}

std::string interface_as_json(const Commands& commands) {
  Value::List of_commands;
  for (const DescribedCommand& command : commands) {
    Value::List options;
    for (const Entry& option : command.options) {
      const std::string value = option.value_name.empty() ? "" : ' ' + option.value_name;
      options.emplace_back(Record()
                               .set("usage", replaced(option.names, ',', ", ") + value)
                               .set("help", option.help));
    }
    Record record;
    record.set("name", command.name).set("summary", command.summary).set("footer", command.footer);
    of_commands.emplace_back(record.set("arguments", command.arguments).set("options", options));
  }
  Value::List of_options;
  for (const Option& option : list_options()) {
    Value::List calls;
    for (const CallKind kind : option.calls) {
      calls.emplace_back(to_string(kind));
    }
    Record record;
    record.set("name", option.name).set("flag", flag_of(option)).set("calls", calls);
    record.set("type", to_string(option.type)).set("choices", option.choices);
    of_options.emplace_back(record.set("help", option.help));
  }
  Value::List of_constants;
  for (const Parameter& parameter : list_parameters()) {
    Record record;
    record.set("name", parameter.name).set("default", parameter.default_value);
    record.set("least", parameter.least).set("most", parameter.most);
    of_constants.emplace_back(record.set("help", parameter.help));
  }
  Record all;
  return all.set("commands", of_commands)
      .set("options", of_options)
      .set("constants", of_constants)
      .set("results", result_schemas())
      .line();
}

bool write_all(const std::string& folder) {
  const Commands commands = describe_commands();
  const auto write = [&](const char* name, const std::string& text) {
    return !(std::ofstream(folder + '/' + name, std::ios::binary) << text << std::flush).fail();
  };
  return write("soko.1", man_page(commands)) && write("soko.bash", bash_completion(commands)) &&
         write("soko.zsh", zsh_completion(commands)) &&
         write("soko.fish", fish_completion(commands)) &&
         write("interface.json", interface_as_json(commands));
}

}  // namespace
}  // namespace soko::cli

int main(int argc, char** argv) {
  if (argc != 2 || !soko::cli::write_all(argv[1])) {
    std::cerr << "soko_manual: expected one folder that can be written to\n";
    return 1;
  }
}
