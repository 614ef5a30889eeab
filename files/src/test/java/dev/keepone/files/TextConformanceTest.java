package dev.keepone.files;

import dev.keepone.conformance.Conformance;
import dev.keepone.conformance.Outcome;
import dev.keepone.conformance.Sample;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.scan.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.io.TempDir;

class TextConformanceTest extends Conformance {
    @TempDir
    Path folder;

    @Override
    protected boolean keepsInputOrder() {
        return true;
    }

    @Override
    protected Outcome apply(Sample sample, Rule rule) throws IOException {
        Path input = folder.resolve("input.csv");
        try (CSVPrinter printer = CSVFormat.DEFAULT.print(Files.newBufferedWriter(input))) {
            printer.printRecord(sample.schema().names());
            printer.printRecords(sample.rows());
        }
        // In text, NaN is a number only when the user says so.
        boolean ordersNaN = sample.hasNaN() && !rule.order().isEmpty();
        Map<String, OrderType> types =
                ordersNaN ? Map.of(rule.order().get(0).column(), OrderType.parse("number")) : Map.of();
        // Nor is NaN or a space taken for a key otherwise.
        TextEngine engine = new TextEngine(
                ReadOptions.DEFAULT.withNullValues(List.of("")), types, Resources.defaults(), Progress.NONE);
        List<Input> inputs = List.of(Input.of(input));
        Destination kept = new Destination.File(folder.resolve("kept.csv"));
        engine.run(unranked(rule), inputs, kept, Optional.of(new Destination.File(folder.resolve("removed.csv"))));
        Summary summary =
                engine.run(rule, inputs, kept, Optional.empty()).counts().summary();
        List<List<String>> survivors = read("kept.csv");
        List<List<String>> removed = read("removed.csv");
        return new Outcome(
                survivors.get(0), survivors.subList(1, survivors.size()), removed.subList(1, removed.size()), summary);
    }

    private List<List<String>> read(String name) throws IOException {
        try (CSVParser parser = CSVParser.parse(Files.readString(folder.resolve(name)), CSVFormat.DEFAULT)) {
            return parser.stream().map(CSVRecord::toList).toList();
        }
    }
}
