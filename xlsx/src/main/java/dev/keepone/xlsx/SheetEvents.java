package dev.keepone.xlsx;

import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.usermodel.XSSFRelation;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;

/**
 * POI's reader of a sheet, passing on what it keeps to itself: a cell's type and style, formulas and merged cells. It
 * is given no styles, so that numbers come as they are stored and not as their format rounds them.
 */
final class SheetEvents extends XSSFSheetXMLHandler {
    /** Aalto reports no default namespace, and POI skips elements that are not in this one. */
    private static final String NAMESPACE = XSSFRelation.NS_SPREADSHEETML;

    private final Unpacked xml;
    private final SheetCells cells;

    SheetEvents(SharedStrings strings, Unpacked xml, SheetCells cells) {
        super(null, strings, cells, null, false);
        this.xml = xml;
        this.cells = cells;
    }

    @Override
    public void startElement(String namespace, String name, String qualified, Attributes attributes)
            throws SAXException {
        xml.enter();
        switch (name) {
            case "c" -> cells.startCell(attributes.getValue("r"), attributes.getValue("t"), attributes.getValue("s"));
            case "f" -> cells.noteFormula();
            case "mergeCell" -> cells.merge(CellRangeAddress.valueOf(attributes.getValue("ref")));
            default -> {}
        }
        super.startElement(NAMESPACE, name, qualified, attributes);
    }

    @Override
    public void endElement(String namespace, String name, String qualified) throws SAXException {
        xml.leave();
        super.endElement(NAMESPACE, name, qualified);
        if (name.equals("c")) {
            cells.endCell();
        }
    }
}
