package dev.keepone.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Compression;
import dev.keepone.files.io.Encoding;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.io.Sheet;
import dev.keepone.files.io.Source;
import dev.keepone.files.io.Spreadsheets;
import dev.keepone.files.io.WorkbookReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Opens inputs as text. That of a workbook is one of its sheets. */
final class Sources {
    private Sources() {}

    static List<Source> open(
            List<Input> inputs, ReadOptions options, List<String> names, Scratch scratch, Progress progress) {
        List<Source> sources = new ArrayList<>();
        boolean anyWorkbook = false;
        for (Input input : inputs) {
            Source source = Source.open(input, options.encoding(), scratch, progress);
            if (Spreadsheets.isWorkbook(source)) {
                anyWorkbook = true;
                source = tableIn(source, read(source, options, scratch, progress), options, names);
            }
            sources.add(source);
        }
        if (options.sheet().isPresent() && !anyWorkbook) {
            throw new KeeponeException(inputs.get(0).name() + " is not a workbook, so it takes no --sheet.");
        }
        return sources;
    }

    private static Sheet read(Source workbook, ReadOptions options, Scratch scratch, Progress progress) {
        if (options.format().isPresent()
                || options.separator().isPresent()
                || !options.quoted()
                || options.escapes().isPresent()
                || !options.encoding().equals(UTF_8)) {
            throw new KeeponeException(workbook.name() + " is a workbook or another zip archive, so it takes no -d,"
                    + " --no-quotes, --escapes, --format or --encoding. Leave them out.");
        }
        Optional<WorkbookReader> reader = ServiceLoader.load(WorkbookReader.class, Sources.class.getClassLoader())
                .findFirst();
        if (reader.isEmpty()) {
            throw new KeeponeException("Reading " + workbook.name() + " needs keepone-xlsx on the class path.");
        }
        return reader.get().read(workbook, options.sheet(), scratch, progress);
    }

    /** A title may start further left than the table, or reach further right. */
    private static Source tableIn(Source workbook, Sheet sheet, ReadOptions options, List<String> names) {
        Source whole = textOf(workbook, sheet);
        Optional<Layout> layout;
        try {
            layout = new LayoutFinder(whole, 0, options, names).find();
        } catch (Fault fault) {
            throw new KeeponeException(Table.locate(whole, fault.position()) + ": " + fault.getMessage(), fault);
        }
        long above =
                LineEnds.count(whole, 0, layout.isEmpty() ? 0 : layout.get().headerStart());
        return textOf(workbook, sheet.from(above + 1));
    }

    private static Source textOf(Source workbook, Sheet sheet) {
        return new Source(workbook.name(), Compression.NONE, Encoding.PLAIN, workbook.file(), sheet, 0, sheet.size());
    }
}
