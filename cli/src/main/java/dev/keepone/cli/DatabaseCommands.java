package dev.keepone.cli;

/** The commands on a database, whose classes a run on files never loads. */
final class DatabaseCommands {
    private DatabaseCommands() {}

    static Subcommand named(String name) {
        return switch (name) {
            case "run" -> new TableRunCommand();
            case "find" -> new TableFindCommand();
            case "check" -> new TableCheckCommand();
            case "merge" -> new MergeCommand();
            case "history" -> new HistoryCommand();
            case "undo" -> new UndoCommand();
            case "purge" -> new PurgeCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    /** Hides the password of a URL that was typed in the wrong place, and so ended up in a message. */
    static String withoutPasswords(String text) {
        return text.replaceAll("(?i)(password=)[^&\\s]+", "$1***").replaceAll("(:/+[^\\s:/@]*:)\\S+@", "$1***@");
    }
}
