package dev.keepone.xlsx;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.io.Sheet;
import dev.keepone.files.io.Source;
import dev.keepone.files.io.WorkbookReader;
import java.io.IOException;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.xml.sax.SAXException;

/** Reads .xlsx and .xlsm workbooks through Apache POI's event API. */
public final class XlsxReader implements WorkbookReader {
    @Override
    public Sheet read(Source source, Optional<String> sheet, Scratch scratch, Progress progress) {
        try (Archive archive = Archive.open(source)) {
            Workbook workbook = new Workbook(archive);
            try (Xml xml = workbook.open(sheet);
                    SharedStrings strings = workbook.sharedStrings()) {
                Grid grid = new Grid(new Spool(source, scratch), progress);
                SheetCells cells = new SheetCells(workbook, strings, xml.part(), grid);
                SheetEvents events = new SheetEvents(xml, cells);
                for (boolean more = true; more; ) {
                    more = events.readRow();
                }
                return cells.finish();
            }
        } catch (IOException | OpenXML4JException | SAXException | XMLStreamException | RuntimeException e) {
            // A file that changes under the reader looks damaged.
            source.verifyUnchanged();
            throw explain(source, e);
        }
    }

    /** POI reports bad content in exceptions of every kind, and wraps ours in them. */
    private static KeeponeException explain(Source source, Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof KeeponeException own) {
                return own;
            }
            if (cause instanceof OutOfMemoryError exhausted) {
                throw exhausted;
            }
        }
        KeeponeException damaged = Archive.damaged(source.name(), "it is cut short, or its content is not valid");
        damaged.addSuppressed(failure);
        return damaged;
    }
}
