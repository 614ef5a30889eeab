package dev.keepone.xlsx;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Sheet;
import java.io.IOException;
import javax.xml.stream.XMLStreamException;
import org.apache.poi.ss.usermodel.Comment;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.jspecify.annotations.Nullable;

/** Gives a {@link Grid} the text of each cell that POI reads. Columns count from 0, and rows from 1. */
final class SheetCells implements XSSFSheetXMLHandler.SheetContentsHandler {
    /** As in LibreOffice's largest sheets. Excel has a sixteenth of that. */
    private static final int MOST_ROWS = 1 << 24;

    private static final int MOST_MERGES = 1_000_000;
    private static final int CALCULATED = -1;

    private final Workbook workbook;
    private final SharedStrings strings;
    private final Unpacked part;
    private final Grid grid;
    private final NumberFormat[] formats;
    private final Text text = new Text();

    /** For each column, the row of its first formula while all have the value 0, and then {@link #CALCULATED}. */
    private final int[] zeroFormulas = new int[Grid.MOST_COLUMNS];

    private int row;
    private int column;
    private String type = "n";
    private int style;
    private boolean formula;
    private @Nullable String value;
    private int merges;

    SheetCells(Workbook workbook, SharedStrings strings, Unpacked part, Grid grid)
            throws IOException, XMLStreamException {
        this.workbook = workbook;
        this.strings = strings;
        this.part = part;
        this.grid = grid;
        formats = workbook.formats();
    }

    @Override
    public void startRow(int index) {
        limit(index + 1L, MOST_ROWS, "rows");
        if (index < row) {
            throw Archive.damaged(workbook.name(), "it has row " + (index + 1) + " after row " + row);
        }
        row = index + 1;
        column = -1;
        grid.startRow(row);
    }

    void startCell(@Nullable String address, @Nullable String statedType, @Nullable String statedStyle) {
        int place = address == null ? column + 1 : columnOf(address);
        limit(place + 1L, Grid.MOST_COLUMNS, "columns");
        if (place <= column) {
            throw Archive.damaged(workbook.name(), "it has the cells of row " + row + " out of order");
        }
        column = place;
        type = statedType == null ? "n" : statedType;
        style = statedStyle == null ? 0 : Integer.parseInt(statedStyle);
        formula = false;
        value = null;
    }

    /** POI's CellReference runs a regular expression, which is too slow for every cell. */
    private static int columnOf(String address) {
        int number = 0;
        for (int at = 0; at < address.length() && address.charAt(at) >= 'A' && number <= Grid.MOST_COLUMNS; at++) {
            number = 26 * number + (address.charAt(at) & 0x1f);
        }
        return number - 1;
    }

    void noteFormula() {
        formula = true;
    }

    @Override
    public void cell(@Nullable String address, @Nullable String stored, @Nullable Comment comment) {
        value = stored;
    }

    void endCell() {
        String stored = value;
        if (formula) {
            if (stored == null || (stored.isEmpty() && type.equals("n"))) {
                throw uncalculated(column, row, "no value");
            }
            int first = zeroFormulas[column];
            boolean zero = stored.equals("0") && !type.equals("b") && !type.equals("s");
            zeroFormulas[column] = !zero ? CALCULATED : first == 0 ? row : first;
        }
        if (stored != null && !stored.isEmpty()) {
            write(stored, grid.startCell(column));
            grid.endCell();
        }
    }

    private void write(String stored, Bytes out) {
        if (type.equals("s")) {
            if (!stored.isBlank()) {
                strings.add(Integer.parseInt(stored.trim()), out);
            }
            return;
        }
        text.set(stored);
        switch (type) {
            case "n" -> {
                NumberFormat format = style >= 0 && style < formats.length ? formats[style] : PlainFormat.INSTANCE;
                if (format.add(text, out)) {
                    grid.noteDecimals(column);
                }
            }
            case "d" -> DateFormat.addIso(text, out);
            case "b" ->
                Text.addCell(stored.strip().equals("0") || stored.strip().equals("false") ? "FALSE" : "TRUE", out);
            default -> text.addTo(out);
        }
    }

    @Override
    public void endRow(int index) {
        grid.endRow(part);
    }

    void merge(CellRangeAddress range) {
        int left = range.getFirstColumn();
        if (range.getLastRow() > range.getFirstRow() && left >= 0 && left < Grid.MOST_COLUMNS) {
            limit(++merges, MOST_MERGES, "merged cells");
            grid.merge(new CsvSheet.Merge(left, range.getFirstRow() + 1, range.getLastRow() + 1));
        }
    }

    Sheet finish() {
        strings.verify();
        // XlsxWriter, which pandas uses, writes 0 for the value of every formula.
        for (int index = 0; workbook.awaitsCalculation() && index < zeroFormulas.length; index++) {
            if (zeroFormulas[index] > 0) {
                throw uncalculated(index, zeroFormulas[index], "only a stand-in 0 for its value");
            }
        }
        return grid.finish();
    }

    private void limit(long count, int most, String things) {
        if (count > most) {
            throw new KeeponeException(workbook.name() + " has more than the limit of " + Wording.number(most) + " "
                    + things + " in a sheet.");
        }
    }

    private KeeponeException uncalculated(int formulaColumn, int formulaRow, String what) {
        return new KeeponeException(workbook.name() + ", row " + formulaRow + ": the formula in "
                + CellReference.convertNumToColString(formulaColumn) + formulaRow + " has " + what
                + ", since no spreadsheet has calculated it. Open the workbook in Excel or LibreOffice, recalculate it"
                + " and save it.");
    }
}
