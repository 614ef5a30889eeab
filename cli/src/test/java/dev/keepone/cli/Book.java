package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds an .xlsx from pieces of XML. Style 1 is a built-in date, and style 2 is 00000. */
final class Book {
    private static final String MAIN = " xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'";
    private static final String PACKAGE = " xmlns='http://schemas.openxmlformats.org/package/2006/";
    private static final String RELATIONSHIPS = "<Relationships" + PACKAGE + "relationships'>";
    private static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private final StringBuilder tabs = new StringBuilder();
    private final StringBuilder links = new StringBuilder();
    private final StringBuilder types = new StringBuilder(type("workbook.xml", "sheet.main"));
    private String settings = "";

    Book() {
        part("styles", "styles.xml", "<styleSheet" + MAIN + """
                ><numFmts><numFmt numFmtId='164' formatCode='00000'/></numFmts>
                <cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>
                <cellXfs><xf numFmtId='0'/><xf numFmtId='14'><alignment/></xf>
                <AlternateContent><Choice><xf numFmtId='164'/></Choice><Fallback><xf numFmtId='164'/></Fallback>
                </AlternateContent></cellXfs>
                <dxfs><dxf><numFmt numFmtId='164' formatCode='yyyy'/></dxf></dxfs></styleSheet>""");
    }

    /** A row from a cell on. Each value is a number, a text, empty for a gap, or what follows "<c " in a cell's XML. */
    static String row(String start, String... values) {
        String number = start.substring(1);
        StringBuilder row = new StringBuilder("<row r='" + number + "'>");
        char column = start.charAt(0);
        for (String value : values) {
            String cell = "<c r='" + column++ + number + "' ";
            if (value.endsWith(">")) {
                row.append(cell + value + "</c>");
            } else if (value.matches("[\\d.]+")) {
                row.append(cell + "><v>" + value + "</v></c>");
            } else if (!value.isEmpty()) {
                row.append(cell + "t='inlineStr'><is><t>" + value + "</t></is></c>");
            }
        }
        return row + "</row>";
    }

    Book sheet(String name, String rows) {
        return sheet(name, "visible", rows, "");
    }

    Book sheet(String name, String state, String rows, String after) {
        tabs.append("<sheet name='" + name + "' state='" + state + "' r:id='r" + parts.size() + "'/>");
        String xml = "<worksheet" + MAIN + "><sheetData>" + rows + "</sheetData>" + after + "</worksheet>";
        return part("worksheet", "worksheets/sheet" + parts.size() + ".xml", xml);
    }

    Book rows(String... rows) {
        return sheet("Sheet1", String.join("\n", rows));
    }

    Book strings(String items) {
        return part("sharedStrings", "sharedStrings.xml", "<sst" + MAIN + ">" + items + "</sst>");
    }

    Book settings(String xml) {
        settings = xml;
        return this;
    }

    private Book part(String type, String name, String xml) {
        links.append(link("r" + parts.size(), type, name));
        types.append(type(name, type));
        parts.put("xl/" + name, xml);
        return this;
    }

    private static String type(String name, String type) {
        return "<Override PartName='/xl/" + name
                + "' ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml." + type + "+xml'/>";
    }

    private static String link(String id, String type, String target) {
        return "<Relationship Id='" + id + "' Type='" + LINKS + "/" + type + "' Target='" + target + "'/>";
    }

    byte[] bytes() {
        Map<String, String> all = new LinkedHashMap<>(parts);
        all.put("_rels/.rels", RELATIONSHIPS + link("r", "officeDocument", "/xl/workbook.xml") + "</Relationships>");
        all.put("xl/_rels/workbook.xml.rels", RELATIONSHIPS + links + "</Relationships>");
        all.put(
                "xl/workbook.xml",
                "<workbook" + MAIN + " xmlns:r='" + LINKS + "'>" + settings + "<sheets>" + tabs
                        + "</sheets></workbook>");
        all.put(
                "[Content_Types].xml",
                "<Types" + PACKAGE
                        + "content-types'><Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                        + types + "</Types>");
        return zip(all);
    }

    static byte[] zip(Map<String, String> entries) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
