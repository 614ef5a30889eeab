package dev.keepone.xlsx;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;

import dev.keepone.core.KeeponeException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.OPCComplianceFlags;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationshipTypes;

/** A workbook's list of sheets, and what they share. */
final class Workbook {
    private static final String CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String SHEET = "/sheets/sheet";
    private static final String PROPERTIES = "/workbookPr";
    private static final String CALCULATION = "/calcPr";
    private static final String CODE = "/numFmts/numFmt";
    private static final String STYLE = "/cellXfs/xf";

    private final Archive archive;
    private final OPCPackage parts;
    private final PackagePart main;
    private final List<Tab> tabs = new ArrayList<>();
    private final boolean from1904;
    private final boolean awaitsCalculation;

    private record Tab(String name, String link, boolean hidden) {}

    Workbook(Archive archive) throws IOException, InvalidFormatException, XMLStreamException {
        this.archive = archive;
        archive.requireWorkbook();
        parts = OPCPackage.open(archive, OPCComplianceFlags.disableAll());
        if (!parts.getRelationshipsByType(PackageRelationshipTypes.STRICT_CORE_DOCUMENT)
                .isEmpty()) {
            throw Archive.unreadable(archive.name(), "Strict Open XML");
        }
        main = parts.getPart(parts.getRelationshipsByType(PackageRelationshipTypes.CORE_DOCUMENT)
                .getRelationship(0));
        Outline settings = Outline.of(archive.settings(main), SHEET, PROPERTIES, CALCULATION);
        for (Map<String, String> sheet : settings.all(SHEET)) {
            boolean hidden = !sheet.getOrDefault("state", "visible").equals("visible");
            tabs.add(new Tab(sheet.getOrDefault("name", ""), sheet.getOrDefault("id", ""), hidden));
        }
        if (tabs.isEmpty()) {
            throw new InvalidFormatException("There is no sheet");
        }
        from1904 = settings.isTrue(PROPERTIES, "date1904");
        awaitsCalculation = settings.isTrue(CALCULATION, "fullCalcOnLoad");
    }

    String name() {
        return archive.name();
    }

    /** Whether the program that wrote it left its formulas for a spreadsheet to work out. */
    boolean awaitsCalculation() {
        return awaitsCalculation;
    }

    /** The XML of the sheet that has this name or number, or else of the only one that shows anything. */
    Xml open(Optional<String> choice) throws IOException, InvalidFormatException, XMLStreamException {
        return open(choice.isPresent() ? chosen(choice.get()) : onlySheet());
    }

    private Xml open(Tab tab) throws IOException, XMLStreamException, InvalidFormatException {
        return archive.sheet(main.getRelatedPart(main.getRelationship(tab.link)));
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
            return similar.getFirst();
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

    private Tab onlySheet() throws IOException, InvalidFormatException, XMLStreamException {
        if (tabs.size() == 1) {
            return tabs.getFirst();
        }
        List<Tab> filled = new ArrayList<>();
        for (Tab tab : tabs) {
            if (holdsAnything(tab)) {
                filled.add(tab);
            }
        }
        List<Tab> shown = filled.stream().filter(tab -> !tab.hidden).toList();
        if (shown.size() == 1 || filled.isEmpty()) {
            return (filled.isEmpty() ? tabs : shown).getFirst();
        }
        throw new KeeponeException(
                name() + " has data in " + (shown.isEmpty() ? "hidden sheets only" : "several sheets") + ": "
                        + names(shown.isEmpty() ? filled : shown) + ". Choose one with --sheet.");
    }

    private boolean holdsAnything(Tab tab) throws IOException, InvalidFormatException, XMLStreamException {
        // An empty macro module has a tab and no part.
        if (tab.link.isEmpty()) {
            return false;
        }
        try (Xml xml = open(tab)) {
            return SheetEvents.holdsValue(xml);
        }
    }

    private static String names(List<Tab> tabs) {
        return quoteAll(tabs.stream().map(Tab::name).toList());
    }

    SharedStrings sharedStrings() throws IOException, XMLStreamException {
        List<PackagePart> found = parts.getPartsByContentType(CONTENT_TYPE + "sharedStrings+xml");
        return new SharedStrings(found.isEmpty() ? Optional.empty() : Optional.of(archive.strings(found.getFirst())));
    }

    /** The number format of each cell style. */
    NumberFormat[] formats() throws IOException, XMLStreamException {
        List<PackagePart> found = parts.getPartsByContentType(CONTENT_TYPE + "styles+xml");
        if (found.isEmpty()) {
            return new NumberFormat[0];
        }
        Outline styles = Outline.of(archive.settings(found.getFirst()), CODE, STYLE);
        Map<Integer, NumberFormat> stated = new HashMap<>();
        for (Map<String, String> code : styles.all(CODE)) {
            if (code.containsKey("formatCode")) {
                stated.put(formatId(code), FormatCodes.parse(code.get("formatCode"), from1904));
            }
        }
        List<NumberFormat> formats = new ArrayList<>();
        for (Map<String, String> style : styles.all(STYLE)) {
            formats.add(stated.getOrDefault(formatId(style), FormatCodes.builtIn(formatId(style), from1904)));
        }
        return formats.toArray(new NumberFormat[0]);
    }

    private static int formatId(Map<String, String> attributes) {
        return (int) Long.parseLong(attributes.getOrDefault("numFmtId", "0").strip());
    }
}
