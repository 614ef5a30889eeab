package dev.keepone.xlsx;

import javax.xml.stream.XMLStreamException;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.usermodel.XSSFRelation;
import org.codehaus.stax2.XMLStreamReader2;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;

/**
 * Takes a sheet's XML to POI's reader of rows and cells, and passes on what that keeps to itself: a cell's type and style,
 * formulas and merged cells. POI is told of no style or type, so that values come as they are stored: it would round a
 * number as its format does, and build an XML document for each text.
 */
final class SheetEvents {
    private static final String NAMESPACE = XSSFRelation.NS_SPREADSHEETML;

    private final Xml xml;
    private final XMLStreamReader2 parser;
    private final SheetCells cells;
    private final XSSFSheetXMLHandler reader;
    private final AttributesImpl attributes = new AttributesImpl();

    /** POI would take the phonetic guide in a cell for more of its text. */
    private boolean inGuide;

    SheetEvents(Xml xml, SheetCells cells) {
        this.xml = xml;
        this.cells = cells;
        parser = xml.parser();
        reader = new XSSFSheetXMLHandler(null, null, cells, null, false);
    }

    /** Reads a sheet as far as its first value. */
    static boolean holdsValue(Xml xml) throws XMLStreamException {
        for (Xml.Event event; (event = xml.next()) != Xml.Event.FINISHED; ) {
            String name = event == Xml.Event.START ? xml.parser().getLocalName() : "";
            if (name.equals("v") || name.equals("is")) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether there is more. One loop over the whole sheet could stay in Java's interpreter to its end. */
    boolean readRow() throws XMLStreamException, SAXException {
        while (true) {
            Xml.Event event = xml.next();
            if (event == Xml.Event.START) {
                start(parser.getLocalName());
            } else if (event == Xml.Event.END && end(parser.getLocalName())) {
                return true;
            } else if (event == Xml.Event.TEXT && !inGuide) {
                reader.characters(parser.getTextCharacters(), parser.getTextStart(), parser.getTextLength());
            } else if (event == Xml.Event.FINISHED) {
                return false;
            }
        }
    }

    private void start(String name) throws SAXException {
        switch (name) {
            case "c" -> startCell();
            case "row" -> startRow();
            case "v", "is", "t", "inlineStr" -> reader.startElement(NAMESPACE, name, name, attributes);
            case "f" -> cells.noteFormula();
            case "rPh" -> inGuide = true;
            case "mergeCell" -> cells.merge(CellRangeAddress.valueOf(parser.getAttributeValue(null, "ref")));
            default -> {}
        }
    }

    private void startRow() throws SAXException {
        String number = parser.getAttributeValue(null, "r");
        if (number != null) {
            attributes.addAttribute("", "r", "r", "CDATA", number);
        }
        reader.startElement(NAMESPACE, "row", "row", attributes);
        attributes.clear();
    }

    /** One pass over the attributes is quicker than a look-up for each. */
    private void startCell() {
        String address = null;
        String type = null;
        String style = null;
        for (int index = 0; index < parser.getAttributeCount(); index++) {
            switch (parser.getAttributeLocalName(index)) {
                case "r" -> address = parser.getAttributeValue(index);
                case "t" -> type = parser.getAttributeValue(index);
                case "s" -> style = parser.getAttributeValue(index);
                default -> {}
            }
        }
        cells.startCell(address, type, style);
    }

    /** Returns whether a row has ended. */
    private boolean end(String name) throws SAXException {
        switch (name) {
            case "c" -> cells.endCell();
            case "v", "is", "t", "inlineStr", "row" -> reader.endElement(NAMESPACE, name, name);
            case "rPh" -> inGuide = false;
            default -> {}
        }
        return name.equals("row");
    }
}
