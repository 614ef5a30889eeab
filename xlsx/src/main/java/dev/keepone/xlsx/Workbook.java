package dev.keepone.xlsx;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;

import dev.keepone.core.KeeponeException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.poi.ooxml.POIXMLTypeLoader;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.exceptions.OpenXML4JException;
import org.apache.poi.openxml4j.opc.OPCComplianceFlags;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.model.SharedStrings;
import org.apache.poi.xssf.model.StylesTable;
import org.apache.poi.xssf.usermodel.XSSFRelation;
import org.apache.xmlbeans.XmlException;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTSheet;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.CTWorkbook;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.STSheetState;
import org.openxmlformats.schemas.spreadsheetml.x2006.main.WorkbookDocument;
import org.xml.sax.SAXException;

/** A workbook's list of sheets, and what they share. */
final class Workbook {
    private final Archive archive;
    private final OPCPackage parts;
    private final XSSFReader reader;
    private final List<Tab> tabs = new ArrayList<>();
    private final boolean from1904;
    private final boolean awaitsCalculation;

    private record Tab(String name, String link, boolean hidden) {}

    Workbook(Archive archive) throws IOException, OpenXML4JException, XmlException {
        this.archive = archive;
        archive.requireWorkbook();
        parts = OPCPackage.open(archive, OPCComplianceFlags.disableAll());
        reader = new XSSFReader(parts);
        CTWorkbook settings;
        try (InputStream xml = reader.getWorkbookData()) {
            settings = WorkbookDocument.Factory.parse(xml, POIXMLTypeLoader.DEFAULT_XML_OPTIONS)
                    .getWorkbook();
        }
        for (CTSheet sheet : settings.getSheets().getSheetArray()) {
            tabs.add(new Tab(sheet.getName(), sheet.getId(), sheet.getState().intValue() != STSheetState.INT_VISIBLE));
        }
        from1904 = settings.isSetWorkbookPr() && settings.getWorkbookPr().getDate1904();
        awaitsCalculation = settings.isSetCalcPr() && settings.getCalcPr().getFullCalcOnLoad();
    }

    String name() {
        return archive.name();
    }

    /** Whether the program that wrote it left its formulas for a spreadsheet to work out. */
    boolean awaitsCalculation() {
        return awaitsCalculation;
    }

    /** The XML of the sheet that has this name or number, or else of the only one that shows anything. */
    Unpacked open(Optional<String> choice) throws IOException, InvalidFormatException, SAXException {
        return open(choice.isPresent() ? chosen(choice.get()) : onlySheet());
    }

    private Unpacked open(Tab tab) throws IOException, InvalidFormatException {
        return archive.sheet(reader.getSheetPart(tab.link));
    }

    private Tab chosen(String choice) {
        for (Tab tab : tabs) {
            if (tab.name.equals(choice)) {
                return tab;
            }
        }
        List<Tab> similar = tabs.stream()
                .filter(tab -> tab.name.strip().equalsIgnoreCase(choice.strip()))
                .toList();
        if (similar.size() == 1) {
            return similar.get(0);
        }
        int number = choice.matches("\\d{1,9}") ? Integer.parseInt(choice) : 0;
        if (number < 1 || number > tabs.size()) {
            throw new KeeponeException(name() + " has no sheet " + quote(choice) + ". Its sheets are " + names(tabs)
                    + ". Give a name, or a number from 1.");
        }
        // Someone who counts the tabs on the screen would mean another sheet.
        if (tabs.subList(0, number).stream().anyMatch(Tab::hidden)) {
            throw new KeeponeException(name() + " has hidden sheets, so --sheet " + number
                    + " could mean more than one. Give one of the names " + names(tabs) + ".");
        }
        return tabs.get(number - 1);
    }

    private Tab onlySheet() throws IOException, InvalidFormatException, SAXException {
        if (tabs.size() == 1) {
            return tabs.get(0);
        }
        List<Tab> filled = new ArrayList<>();
        for (Tab tab : tabs) {
            if (holdsAnything(tab)) {
                filled.add(tab);
            }
        }
        List<Tab> shown = filled.stream().filter(tab -> !tab.hidden).toList();
        if (shown.size() == 1 || filled.isEmpty()) {
            return (filled.isEmpty() ? tabs : shown).get(0);
        }
        throw new KeeponeException(
                name() + " has data in " + (shown.isEmpty() ? "hidden sheets only" : "several sheets") + ": "
                        + names(shown.isEmpty() ? filled : shown) + ". Choose one with --sheet.");
    }

    private boolean holdsAnything(Tab tab) throws IOException, InvalidFormatException, SAXException {
        // An empty macro module has a tab and no part.
        if (tab.link.isEmpty()) {
            return false;
        }
        try (Unpacked xml = open(tab)) {
            return FirstValue.isIn(xml);
        }
    }

    private static String names(List<Tab> tabs) {
        return quoteAll(tabs.stream().map(Tab::name).toList());
    }

    SharedStrings sharedStrings() throws IOException, SAXException {
        List<PackagePart> found = parts.getPartsByContentType(XSSFRelation.SHARED_STRINGS.getContentType());
        try (InputStream xml = found.isEmpty() ? InputStream.nullInputStream() : archive.strings(found.get(0))) {
            // Japanese Excel keeps phonetic guides beside a text, which are no part of it.
            return new CachedStrings(new ReadOnlySharedStringsTable(xml, false));
        }
    }

    /** The number format of each cell style. */
    NumberFormat[] formats() throws IOException {
        List<PackagePart> found = parts.getPartsByContentType(XSSFRelation.STYLES.getContentType());
        if (found.isEmpty()) {
            return new NumberFormat[0];
        }
        StylesTable styles = new StylesTable(found.get(0));
        NumberFormat[] formats = new NumberFormat[styles.getNumCellStyles()];
        for (int style = 0; style < formats.length; style++) {
            int id = (int) styles.getCellXfAt(style).getNumFmtId();
            String code = styles.getNumberFormatAt((short) id);
            formats[style] = code == null ? FormatCodes.builtIn(id, from1904) : FormatCodes.parse(code, from1904);
        }
        return formats;
    }
}
