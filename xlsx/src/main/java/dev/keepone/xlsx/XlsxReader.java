package dev.keepone.xlsx;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.io.Sheet;
import dev.keepone.files.io.Source;
import dev.keepone.files.io.WorkbookReader;
import java.io.IOException;
import java.util.Optional;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.xmlbeans.XmlException;
import org.xml.sax.SAXException;

/** Reads .xlsx and .xlsm workbooks through Apache POI's event API. */
public final class XlsxReader implements WorkbookReader {
    @Override
    public Sheet read(Source source, Optional<String> sheet, Scratch scratch, Progress progress) {
        try (Archive archive = Archive.open(source)) {
            Workbook workbook = new Workbook(archive);
            try (Unpacked xml = workbook.open(sheet)) {
                Grid grid = new Grid(new Spool(source, scratch), progress);
                SheetCells cells = new SheetCells(workbook, xml, grid);
                xml.parse(new SheetEvents(workbook.sharedStrings(), xml, cells));
                return cells.finish();
            }
        } catch (IOException | OpenXML4JException | SAXException | XmlException | RuntimeException e) {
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
        }
        if (String.valueOf(failure.getMessage()).startsWith("Strict OOXML")) {
            return Archive.unreadable(source.name(), "Strict Open XML");
        }
        KeeponeException damaged = Archive.damaged(source.name(), "it is cut short, or its content is not valid");
        damaged.addSuppressed(failure);
        return damaged;
    }
}
