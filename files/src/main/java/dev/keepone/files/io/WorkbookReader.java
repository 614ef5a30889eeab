package dev.keepone.files.io;

import java.util.Optional;

/** The service that keepone-xlsx provides. It is looked for only once an input has turned out to be a workbook. */
public interface WorkbookReader {
    /** Reads the sheet that has this name or number, or else the only one that holds anything, into scratch space. */
    Sheet read(Source workbook, Optional<String> sheet, Scratch scratch, Progress progress);
}
