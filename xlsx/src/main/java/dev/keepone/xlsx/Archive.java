package dev.keepone.xlsx;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.files.io.Source;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.util.ZipFileZipEntrySource;

/** The zip archive that POI reads a workbook from. A part past its limit is refused before any of it is unpacked. */
final class Archive extends ZipFileZipEntrySource {
    private static final long ALWAYS_UNPACKED = 64 << 20;
    private static final int MOST_EXPANSION = 250;
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** Both are held in memory, at several times the size of their XML. */
    private static final long MOST_STRINGS = Math.min(2L << 30, HEAP / 8);

    private static final long MOST_SETTINGS = Math.min(128 << 20, HEAP / 32);

    private final String name;

    private Archive(String name, ZipFile zip) {
        super(zip);
        this.name = name;
    }

    /** Finds every part now, since looking for one later would move the channel under the threads that read others. */
    static Archive open(Source source) throws IOException {
        return new Archive(
                source.name(),
                ZipFile.builder()
                        .setSeekableByteChannel(new SourceChannel(source))
                        .get());
    }

    String name() {
        return name;
    }

    void requireWorkbook() {
        if (getEntry("content.xml") != null) {
            throw unreadable(name, "OpenDocument (.ods)");
        }
        if (getEntry("xl/workbook.bin") != null) {
            throw unreadable(name, "binary (.xlsb)");
        }
        if (getEntry("[Content_Types].xml") == null) {
            throw new KeeponeException(
                    name + " is a zip archive, but no .xlsx workbook. Unpack it, and name the files in it.");
        }
    }

    static KeeponeException unreadable(String name, String format) {
        return new KeeponeException(name + " is in the " + format
                + " format, which keepone does not read. Save it as an ordinary .xlsx workbook, or as CSV.");
    }

    static KeeponeException damaged(String name, String problem) {
        return new KeeponeException(
                name + " is damaged: " + problem + ". Fetch it again, or open it in a spreadsheet and save it.");
    }

    /** The lists of parts and the like, which POI opens for itself. */
    @Override
    public InputStream getInputStream(ZipArchiveEntry entry) throws IOException {
        return settings(entry);
    }

    Xml settings(PackagePart part) throws IOException, XMLStreamException {
        return new Xml(settings(entryOf(part)));
    }

    private Unpacked settings(ZipArchiveEntry entry) throws IOException {
        return unpack(entry, MOST_SETTINGS, "styles or settings");
    }

    Xml strings(PackagePart part) throws IOException, XMLStreamException {
        return new Xml(unpack(entryOf(part), MOST_STRINGS, "shared strings"));
    }

    Xml sheet(PackagePart part) throws IOException, XMLStreamException {
        return new Xml(unpack(entryOf(part), Long.MAX_VALUE, "cells"));
    }

    private ZipArchiveEntry entryOf(PackagePart part) {
        return getEntry(part.getPartName().getName().substring(1));
    }

    private Unpacked unpack(ZipArchiveEntry entry, long most, String content) throws IOException {
        if (entry.getSize() > Math.max(ALWAYS_UNPACKED, MOST_EXPANSION * entry.getCompressedSize())) {
            throw new KeeponeException(name + " has a part that unpacks to more than the limit of 250 times its size ("
                    + Wording.printable(entry.getName()) + "). If you trust it, save the sheet as CSV.");
        }
        if (entry.getSize() > most) {
            throw new KeeponeException(name + " has more than the limit of " + (most >> 20) + " MiB of " + content
                    + ", which depends on the size of Java's heap. Save the sheet as CSV.");
        }
        return new Unpacked(name, entry, super.getInputStream(entry));
    }
}
