package dev.keepone.cli;

import java.util.Map;

/** The commands on a database, whose classes a run on files never loads. */
final class DatabaseCommands {
    private DatabaseCommands() {}

    static void addTo(Map<String, Subcommand> subcommands, boolean onTable) {
        if (onTable) {
            subcommands.put("run", new TableRunCommand());
            subcommands.put("find", new TableFindCommand());
            subcommands.put("check", new TableCheckCommand());
        }
        subcommands.put("merge", new MergeCommand());
        subcommands.put("history", new HistoryCommand());
        subcommands.put("undo", new UndoCommand());
        subcommands.put("purge", new PurgeCommand());
    }

    /** Hides the password of a URL that was typed in the wrong place, and so ended up in a message. */
    static String withoutPasswords(String text) {
        return text.replaceAll("(?i)(password=)[^&\\s]+", "$1***").replaceAll("(:/+[^\\s:/@]*:)\\S+@", "$1***@");
    }
}
