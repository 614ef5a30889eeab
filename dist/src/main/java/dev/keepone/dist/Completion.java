package dev.keepone.dist;

import dev.keepone.core.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Completion for bash and zsh. picocli's own offers no files as inputs, and offers values in capitals. */
final class Completion {
    private Completion() {}

    /** The shell cannot know that --db will follow, so a command is offered the options of both its forms. */
    static String of(CommandSpec root, CommandSpec onTables) {
        StringBuilder cases = new StringBuilder();
        root.subcommands().forEach((name, command) -> {
            List<OptionSpec> options = new ArrayList<>(command.getCommandSpec().options());
            options.addAll(onTables.subcommands()
                    .getOrDefault(name, command)
                    .getCommandSpec()
                    .options());
            Set<String> names = new TreeSet<>();
            for (OptionSpec option : options) {
                if (!option.hidden() && names.add(option.longestName())) {
                    String values = values(option);
                    cases.append(
                            values.isEmpty() ? "" : offer("'" + name + " " + option.longestName() + " '*", values));
                }
            }
            cases.append(offer("'" + name + " '*' -'*", String.join(" ", names)));
        });
        return """
                # Completes keepone's commands, options and their values. Anything else is a file's name.
                _complete_keepone() {
                  local word=${COMP_WORDS[COMP_CWORD]} words=
                  if [ "$COMP_CWORD" -eq 1 ]; then
                    words='%s --help --version'
                  else
                    case "${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD-1]} $word" in
                %s    esac
                  fi
                  COMPREPLY=()
                  [ -z "$words" ] || COMPREPLY=($(compgen -W "$words" -- "$word"))
                }

                if [ -n "${ZSH_VERSION-}" ]; then
                  autoload -Uz compinit bashcompinit
                  (( ${+functions[compdef]} )) || compinit
                  bashcompinit
                fi
                complete -o default -F _complete_keepone keepone
                """.formatted(String.join(" ", root.subcommands().keySet()), cases);
    }

    private static String values(OptionSpec option) {
        if (option.paramLabel().matches("[a-z]+(\\|[a-z]+)+")) {
            return option.paramLabel().replace('|', ' ');
        }
        if (option.longestName().equals("--dialect")) {
            return String.join(" ", Stream.of(Dialect.values()).map(Dialect::id).toList());
        }
        Iterable<String> candidates = option.completionCandidates();
        return candidates == null ? "" : String.join(" ", candidates).toLowerCase(Locale.ROOT);
    }

    private static String offer(String pattern, String words) {
        return "      " + pattern + ") words='" + words + "' ;;\n";
    }
}
